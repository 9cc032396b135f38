"""A Word file's parts, to be packed again as they are but for those that are set."""

import hashlib
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from html import escape
from itertools import count

from wikitrail.index.documents.word.part import Part, encoding_of_xml
from wikitrail.index.documents.word.xml import listing_of, main_part, target_of

_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_COMMENTS_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_STRICT_SITE = "http://purl.oclc.org/ooxml/"
_STRICT_COMMENTS_RELATION = f"{_STRICT_SITE}officeDocument/relationships/comments"
_PACKAGE_SITE = "http://schemas.openxmlformats.org/package/2006/"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
# By the last words of the main part's content type.
_ENDINGS = {
    "document.macroenabled.main+xml": ".docm",
    "template.macroenabledtemplate.main+xml": ".dotm",
    "template.main+xml": ".dotx",
}
_ID = re.compile(rb""":id\s*=\s*["'](\d{1,9})["']""")
_SEAL = "<!--wikitrail {:64}-->"


class Package:
    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.main = main_part(archive)
            self._entries = {entry.filename: entry for entry in archive.infolist()}
            self.parts = {name: archive.read(entry) for name, entry in self._entries.items()}

    def ending(self) -> str:
        """Word refuses a file with macros, or a template, under any other."""
        kind = self._content_type(self.main).lower()
        return next((end for words, end in _ENDINGS.items() if kind.endswith(words)), ".docx")

    def free_ids(self) -> Iterator[int]:
        """Comments, bookmarks and tracked changes all count in one series."""
        texts = (data for name, data in self.parts.items() if name.lower().endswith(".xml"))
        used = {int(number) for data in texts for number in _ID.findall(data.replace(b"\0", b""))}
        return (number for number in count() if number not in used)

    def comments_part(self) -> str | None:
        for each in self._listing().root.children:
            if each.attributes.get("Type") in (_COMMENTS_RELATION, _STRICT_COMMENTS_RELATION):
                return self._as_stored(target_of(self.main, each.attributes))
        return None

    def provide_comments_part(self, namespace: str) -> str:
        """Its name. An empty one is made and listed if there is none."""
        name = self.comments_part() or self._list_new_comments(namespace)
        if not self.parts.get(name):
            self.parts[name] = f'{_DECLARATION}<w:comments xmlns:w="{namespace}"/>'.encode()
        if not self._content_type(name):
            entry = f'Override PartName="/{escape(name)}" ContentType="{_COMMENTS_TYPE}"'
            self._add(_TYPES, self._types(), entry)
        return name

    def seal(self, part: str) -> None:
        """Ends that part with a checksum of all, as an XML comment. Saving in Word drops it."""
        self.parts[part] += self._seal_of(self.parts, part)

    def is_sealed(self, part: str) -> bool:
        """Whether nothing has changed since."""
        data = self.parts[part]
        unsealed = data[: -len(_SEAL.format("").encode(encoding_of_xml(data)))]
        return data == unsealed + self._seal_of(self.parts | {part: unsealed}, part)

    def packed(self) -> bytes:
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in self.parts.items():
                old = self._entries.get(name)
                entry = zipfile.ZipInfo(name, old.date_time) if old else zipfile.ZipInfo(name)
                is_stored = old and old.compress_type == zipfile.ZIP_STORED
                entry.compress_type = zipfile.ZIP_STORED if is_stored else zipfile.ZIP_DEFLATED
                archive.writestr(entry, data)
        return file.getvalue()

    @staticmethod
    def _seal_of(parts: dict[str, bytes], part: str) -> bytes:
        digest = hashlib.sha256()
        for name, data in sorted(parts.items()):
            digest.update(name.encode() + hashlib.sha256(data).digest())
        return _SEAL.format(digest.hexdigest()).encode(encoding_of_xml(parts[part]))

    def _list_new_comments(self, namespace: str) -> str:
        folder, listing = posixpath.dirname(self.main), self._listing()
        names = (posixpath.join(folder, f"comments{number or ''}.xml") for number in count())
        name = next(name for name in names if self._as_stored(name) not in self.parts)
        used = {each.attributes.get("Id") for each in listing.root.children}
        key = next(key for number in count(len(used) + 1) if (key := f"rId{number}") not in used)
        is_strict = namespace.startswith(_STRICT_SITE)
        relation = _STRICT_COMMENTS_RELATION if is_strict else _COMMENTS_RELATION
        entry = f'Relationship Id="{key}" Type="{relation}" Target="{posixpath.basename(name)}"'
        self._add(listing_of(self.main), listing, entry)
        return name

    def _add(self, name: str, part: Part, entry: str) -> None:
        prefix, colon, _ = part.name_of(part.root).rpartition(":")
        self.parts[self._as_stored(name)] = part.extended(f"<{prefix}{colon}{entry}/>")

    def _content_type(self, name: str) -> str:
        """If it has one of its own."""
        for each in self._types().root.children:
            if each.attributes.get("PartName", "").lower() == f"/{name}".lower():
                return each.attributes.get("ContentType", "")
        return ""

    def _types(self) -> Part:
        return self._part(_TYPES, f'<Types xmlns="{_PACKAGE_SITE}content-types"/>')

    def _listing(self) -> Part:
        empty = f'<Relationships xmlns="{_PACKAGE_SITE}relationships"/>'
        return self._part(listing_of(self.main), empty)

    def _part(self, name: str, empty: str) -> Part:
        return Part(self.parts.get(self._as_stored(name)) or f"{_DECLARATION}{empty}".encode())

    def _as_stored(self, name: str) -> str:
        """Case does not count in a part's name."""
        return next((each for each in self.parts if each.lower() == name.lower()), name)
