"""The public pages, and the static site made of them. Nothing here needs a web server."""
