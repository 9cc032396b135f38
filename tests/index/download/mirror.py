"""Lays small dumps on the local server, in each of Wikimedia's layouts."""

import bz2
import hashlib
import json

EXPORTS = "/other/mediawiki_content_current/testwiki"


def part(page_id, title, text):
    return bz2.compress(
        f"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11"
  xml:lang="en"><siteinfo><sitename>Test</sitename><dbname>testwiki</dbname>
<case>first-letter</case><namespaces><namespace key="0" /></namespaces></siteinfo>
  <page>
    <title>{title}</title><ns>0</ns><id>{page_id}</id>
    <revision><id>{page_id}0</id><timestamp>2025-01-01T00:00:00Z</timestamp>
    <text xml:space="preserve">{text}</text></revision>
  </page>
</mediawiki>
""".encode()
    )


def two_parts(date):
    return part(1, "Alder", f"A tree, as of {date}."), part(2, "Birch", "Another tree.")


def publish_legacy(server, date, status="done", job="articlesmultistreamdump", root=""):
    """The parts' paths."""
    folder, stem = f"/testwiki/{date}", f"testwiki-{date}-pages-articles-multistream"
    names = [f"{stem}1.xml-p1p1.bz2", f"{stem}2.xml-p2p2.bz2"]
    contents = {f"{stem}-index1.txt-p1p1.bz2": bz2.compress(b"0:1:Alder\n")}
    contents |= dict(zip(names, two_parts(date), strict=True))
    files = {}
    for name, content in contents.items():
        server.files[f"{root}{folder}/{name}"] = content
        files[name] = {
            "size": len(content),
            "url": f"{folder}/{name}",
            "md5": hashlib.md5(content).hexdigest(),
            "sha1": hashlib.sha1(content).hexdigest(),
        }
    jobs = {job: {"status": status, "updated": "2025-01-01 00:00:00", "files": files}}
    status_file = json.dumps({"jobs": jobs, "version": "0.8"}).encode()
    server.files[f"{root}{folder}/dumpstatus.json"] = status_file
    return [f"{root}{folder}/{name}" for name in names]


def publish_export(server, date, is_complete=True):
    """The parts' paths."""
    folder = f"{EXPORTS}/{date}/xml/bzip2"
    names = [f"testwiki-{date}-p{page}p{page}.xml.bz2" for page in (9, 10)]
    sums = []
    for name, content in zip(names, two_parts(date), strict=True):
        server.files[f"{folder}/{name}"] = content
        sums.append(f"{hashlib.sha256(content).hexdigest()}  {name}\n")
    if is_complete:
        server.files[f"{folder}/SHA256SUMS"] = "".join(reversed(sums)).encode()
    return [f"{folder}/{name}" for name in names]
