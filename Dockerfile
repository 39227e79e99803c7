FROM python:3.13-slim-trixie AS build
# Only this stage has npm, with which it gets Fuse.js for the static site's search.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends npm \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY . .
RUN python -m venv /opt/hopper \
    && /opt/hopper/bin/pip install --no-cache-dir --constraint constraints.txt ".[embeddings,mcp,parquet,qdrant]" \
    && /opt/hopper/bin/python -c "from hopper.web.site import npm; npm.install()"

FROM python:3.13-slim-trixie
# pg_restore reads Open States' dump, and git a mirror. Debian drops old versions, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home hopper \
    && install --directory --owner hopper /data
COPY --from=build /opt/hopper /opt/hopper
ENV PATH=/opt/hopper/bin:$PATH \
    HOPPER_HOME=/data \
    PREFECT_HOME=/data/prefect \
    PREFECT_SERVER_ANALYTICS_ENABLED=false \
    DO_NOT_TRACK=1
USER 10001
WORKDIR /data
VOLUME /data
# No ENTRYPOINT: a Docker work pool gives the container its own command.
CMD ["hopper", "worker", "--pool", "cpu"]
