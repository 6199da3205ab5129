"""Measures XML as it streams by, before a parser that builds a tree is given it."""

from xml.parsers import expat

from groups.imports import limits
from groups.imports.limits import TooLarge, check_limit
from groups.json_input import MAX_DEPTH, TooDeep


class DocumentType(ValueError):
    """The XML declares a document type, whose entities could expand without limit."""


class XmlMeter:
    """Refuses XML that is past a limit. A subclass may count some elements in another way."""

    def __init__(self) -> None:
        self.depth = self.seen = self.elements = self.attributes = 0

    def measure(self, source: str | bytes) -> None:
        """Raises `ExpatError` if it is damaged, and `DocumentType` if it declares one."""
        names: dict[str, str] = {}
        parser = expat.ParserCreate(namespace_separator="}", intern=names)
        parser.ordered_attributes = True
        self.depth = 0
        self.listen(parser)
        for at in range(0, len(source), limits.MAX_LENGTH):
            part, seen = source[at : at + limits.MAX_LENGTH], self.seen
            parser.Parse(part)
            if seen == self.seen and len(part) == limits.MAX_LENGTH:
                raise TooLarge(
                    f"The file has a tag or a text of more than {limits.MAX_LENGTH:,} characters."
                )
            check_limit(len(names), limits.MAX_NAMES, "different tags and attributes")
            self.check()
        parser.Parse(b"", True)

    def listen(self, parser: expat.XMLParserType) -> None:
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = _refuse_document_type
        parser.StartNamespaceDeclHandler = self._namespace

    def count(self, tag: str, attributes: int) -> None:
        self.elements += 1
        self.attributes += attributes

    def check(self) -> None:
        check_limit(self.elements, limits.MAX_ELEMENTS, "XML elements")
        check_limit(self.attributes, limits.MAX_ATTRIBUTES, "XML attributes")

    def _start(self, tag: str, names_and_values: list[str]) -> None:
        self.seen += 1
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooLarge(f"The file cannot be read. {TooDeep()}")
        self.count(tag, len(names_and_values) // 2)

    def _namespace(self, prefix: str | None, address: str | None) -> None:
        """A parser spells it out again for each element."""
        check_limit(len(address or ""), limits.MAX_NAMESPACE, "characters in an XML namespace")

    def _end(self, tag: str) -> None:
        self.depth -= 1


def _refuse_document_type(*declaration: object) -> None:
    raise DocumentType
