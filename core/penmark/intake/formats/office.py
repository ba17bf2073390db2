"""The XML parts of DOCX and ODT files."""

import zipfile
from typing import Any

from penmark.intake.archives import read_member


def xml_part(archive: zipfile.ZipFile, name: str) -> Any:
    """The part's root, or an empty element if the file has no such part."""
    from lxml import etree

    if name not in archive.namelist():
        return etree.Element("missing")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(read_member(archive, archive.getinfo(name)), parser)
