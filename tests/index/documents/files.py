"""Real DOCX and PDF files for tests."""

import io

import docx


def word_file(heading, *paragraphs):
    file = docx.Document()
    file.add_heading(heading)
    for text in paragraphs:
        file.add_paragraph(text)
    file.save(data := io.BytesIO())
    return data.getvalue()


def pdf_file(*pages):
    """Each page is a list of lines."""
    shown = (" ".join(f"({line}) '" for line in lines) for lines in pages)
    return pdf_of(*(f"BT /F1 11 Tf 14 TL 50 780 Td {text} ET" for text in shown))


def pdf_of(*contents):
    """Each page is its content stream, with Helvetica as /F1 and Courier as /F2."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    kids = []
    for text in contents:
        objects.append(f"<</Length {len(text)}>>\nstream\n{text}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F1 3 0 R/F2 4 0 R>>>>>>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{end}".encode()
