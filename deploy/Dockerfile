# Build from the project's root: docker build -f deploy/Dockerfile -t wordbridge .
FROM python:3.14-slim

COPY pyproject.toml README.md LICENSE /source/
COPY core /source/core
COPY bot /source/bot
COPY adapters /source/adapters
RUN pip install --no-cache-dir /source \
    && useradd --system --uid 10001 --home-dir /data wordbridge \
    && install -d -o wordbridge -g wordbridge -m 700 /data

USER 10001
ENV WORDBRIDGE_DATA=/data/cache WORDBRIDGE_STATE=/data/state WORDBRIDGE_MONITOR_PORT=9464
VOLUME /data
WORKDIR /data
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:9464/healthz', timeout=5)"]
ENTRYPOINT ["wordbridge"]
CMD ["run"]
