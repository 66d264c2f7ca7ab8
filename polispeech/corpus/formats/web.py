"""A saved web page's own words, without scripts and menus. Nothing is ever fetched."""

import re
from collections.abc import Iterator
from typing import Any

from polispeech.corpus.formats.archives import naming_damage
from polispeech.corpus.formats.parts import Document, row_as_text, tidy
from polispeech.corpus.notes import Note
from polispeech.errors import InputError

_NOT_TEXT = (
    *("head", "script", "style", "noscript", "template", "svg", "iframe", "object", "canvas"),
    *("audio", "video", "select", "textarea", "button"),
)
_FURNITURE = {"nav", "header", "footer", "aside", "menu", "dialog", "figcaption", "del", "s"}
_FURNITURE_NAMES = re.compile(
    r"(?:^| )(?:(?:site|main|top|page)[-_]?)?(?:nav\w*|menu\w*|banner|contentinfo|complementary|"
    r"search|breadcrumbs?|sidebar|footer|cookie\S*|comments|share|social|related|ads?|"
    r"advert\w*|newsletter|skip-link|sr-only)(?: |$)",
    re.IGNORECASE,
)
_BLOCKS = {
    *("p", "div", "section", "article", "main", "blockquote", "li", "ul", "ol", "dl", "dd", "pre"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "table", "hr", "address", "center", "details", "header"),
}
_NEVER_FURNITURE = 0.5  # a part with this share of the page's text is the page


def read(name: str, text: str) -> Document:
    """The page's main part if it marks one, else all that is not furniture."""
    from lxml import html

    with naming_damage(name, "HTML"):
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        # Text after a stray end tag is shown by browsers, and would be lost here.
        source = "<html>" + re.sub(r"(?i)</(body|html)\s*>", "", text)
        page = html.document_fromstring(source.encode(), parser)
        title = " ".join((page.findtext(".//title") or "").split())
        for element in list(page.iter(*_NOT_TEXT)):
            element.drop_tree()
        everything = _words(page)
        _drop_furniture(page)
        main = _main_part(page)
        words = tidy("".join(_pieces(main)))
    if not words:
        raise InputError(
            f"{name} has no text. If a script draws its words, copy them from the browser instead."
        )
    dropped = everything - _words(main)
    where = [f"{name} ({dropped:,} word{'s' * (dropped > 1)})"] * (dropped > 0)
    return Document(
        name, words, title, notes=Note.at("Left out: a page's menus and margins", where)
    )


def _words(element: Any) -> int:
    return sum(len(piece.split()) for piece in element.itertext())


def _drop_furniture(page: Any) -> None:
    most = _NEVER_FURNITURE * _words(page)
    for element in list(page.iterdescendants("*")):
        names = " ".join(element.get(key, "") for key in ("role", "id", "class"))
        hidden = element.get("hidden") is not None or re.search(
            r"display: *none", element.get("style", "")
        )
        # Inside an article, a header may name who speaks next.
        own_header = element.tag == "header" and bool(element.xpath("ancestor::article"))
        marked = (element.tag in _FURNITURE and not own_header) or _FURNITURE_NAMES.search(names)
        suspect = (hidden or marked) and not element.xpath(".//main|self::main")
        small = suspect and (_words(element) < most or "comments" in names.split())
        if element.tag == "nav" or small or _only_links(element):
            element.drop_tree()


def _only_links(element: Any) -> bool:
    if element.tag not in ("ul", "ol", "div", "p", "td") or len(element) < 2:
        return False
    links = element.findall(".//a[@href]")
    if len(links) < 2 or max(map(_words, links)) > 8:  # a timed transcript links each sentence
        return False
    return not re.search(r"\w", "".join(element.xpath(".//text()[not(ancestor::a[@href])]")))


def _main_part(page: Any) -> Any:
    """The smallest marked part that holds most of what is left."""
    whole = _words(page)
    mains = page.xpath("//main|//*[@role='main']")
    articles = page.xpath("//article")
    marked = [part for part in mains if _words(part) > whole / 2]
    marked += [part for part in articles if len(articles) == 1 and _words(part) > whole / 2]
    return min(marked, key=_words, default=page)


def _pieces(element: Any, as_typed: bool = False) -> Iterator[str]:
    as_typed = as_typed or element.tag == "pre"

    def flowing(text: str | None) -> str:
        return text or "" if as_typed else re.sub(r"\s+", " ", text or "")

    if element.tag == "tr":
        cells = [tidy("".join(_pieces(cell))) for cell in element if cell.tag != "th" or
                 element.find("td") is not None]  # fmt: skip
        yield f"\n\n{row_as_text(cells)}\n\n"
        return
    edge = "\n\n" if element.tag in _BLOCKS else ""
    yield ("\n" if element.tag == "br" else edge) + flowing(element.text)
    for child in element:
        if isinstance(child.tag, str):
            yield from _pieces(child, as_typed)
        yield flowing(child.tail)
    yield edge
