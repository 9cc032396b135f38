"""PDF files in which each text stands where a test puts it."""

import io

from tests.index.documents.files import pdf_of

# In Courier, every letter is this many ems wide.
ADVANCE = 0.6
SCAN = "q 500 0 0 780 40 30 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"


def text(x, y, words, size=10, spacing=0, matrix="1 0 0 1"):
    """`y` grows down the page. Words between two `^` are raised and small."""
    shown = io.StringIO()
    for place, part in enumerate(words.split("^")):
        letters = part.encode("cp1252").hex()
        scale, rise = (0.6, 0.35 * size) if place % 2 else (1, 0)
        shown.write(f"/F2 {size * scale} Tf {rise} Ts <{letters}> Tj " if part else "")
    return f"BT {spacing} Tw {matrix} {x} {842 - y} Tm {shown.getvalue()}ET"


def column(x, y, lines, size=10, justified_to=None):
    drawn = []
    for place, line in enumerate(lines):
        is_stretched = justified_to and " " in line and place < len(lines) - 1
        slack = (justified_to - len(line)) * ADVANCE * size / line.count(" ") if is_stretched else 0
        drawn.append(text(x, y + 1.2 * size * place, line, size, slack))
    return drawn


def table(y, rows, width=130):
    """A cell's lines are parted by line feeds."""
    drawn = []
    for row in rows:
        for place, cell in enumerate(row):
            drawn += column(50 + width * place, y, cell.splitlines())
        y += 6 + 12 * max(len(cell.splitlines()) for cell in row)
    return drawn


def drawn_pdf(*pages):
    return pdf_of(*(" ".join(page) for page in pages))
