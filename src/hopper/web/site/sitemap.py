"""The files for crawlers."""

from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

MOST_URLS = 50_000


def crawler_files(base_url: str, paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each file's name and content."""
    yield "robots.txt", f"User-agent: *\nAllow: /\n\nSitemap: {base_url}/sitemap.xml\n"
    if len(paths) <= MOST_URLS:
        yield "sitemap.xml", _listing("urlset", "url", base_url, paths)
        return
    parts = {f"sitemap-{n}.xml": start for n, start in enumerate(range(0, len(paths), MOST_URLS), 1)}
    for name, start in parts.items():
        yield name, _listing("urlset", "url", base_url, paths[start : start + MOST_URLS])
    yield "sitemap.xml", _listing("sitemapindex", "sitemap", base_url, [f"/{name}" for name in parts])


def _listing(outer: str, inner: str, base_url: str, paths: Sequence[str]) -> str:
    entries = "".join(f"<{inner}><loc>{escape(base_url + path)}</loc></{inner}>\n" for path in paths)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</{outer}>\n'
    )
