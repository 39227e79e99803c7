"""Loading the certificates takes longer than a quiet poll, so every HTTP client shares them."""

from functools import cache

import httpx

ssl_context = cache(httpx.create_ssl_context)
