"""Reads the text of a built page, from which its PDF is made."""

from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag

from tools import addresses, formulas


def document(site: Path, name: str) -> BeautifulSoup:
    """A built page, with its formulas as TeX."""
    html = (site / f"{name}.html").read_text(encoding="utf-8")
    return BeautifulSoup(formulas.unset(html), "html.parser")


def text(site: Path, name: str, *, bound_with: Collection[str] = ()) -> Tag:
    """A page's text, fit to leave the site, perhaps in one file with other pages.

    Ids gain the page's name, so that pages can share a file. A link to a page outside the file
    leads to the published site, or becomes plain words if that address is not known.
    """
    main = document(site, name).select("main")[0]
    for control in main.select(".headerlink, .routes, .chapter-progress"):
        control.decompose()
    for mark in main.select("details.coq"):  # The formal statement stays on the site.
        mark.name, mark.string = "p", f"{mark.select('summary')[0].text}."
    for target in main.select("[id]:not(svg *, .linsep-live, .linsep-live *)"):
        target["id"] = anchor(name, str(target["id"]))
    main["id"] = anchor(name)
    published = addresses.site_url()
    for link in main.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme:
            continue
        path = address.path or f"{name}.html"
        link.attrs.pop("title", None)
        if (page := path.removesuffix(".html")) in bound_with:
            link["href"] = "#" + anchor(page, address.fragment)
        elif published:
            link["href"] = published + address._replace(path=path).geturl()
        else:
            link.unwrap()
    return main


def anchor(page: str, fragment: str = "") -> str:
    return f"{page}--{fragment}"


def sources_cited(site: Path, name: str) -> list[Tag]:
    """The entries of the list of references that a page cites."""
    links = document(site, name).select("main a[href^='references.html#']")
    cited = {urlsplit(str(link["href"])).fragment for link in links}
    if not cited:
        return []
    entries = document(site, "references").select(".citation")
    return [entry for entry in entries if entry["id"] in cited]
