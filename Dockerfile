FROM python:3.11-slim-bookworm

# Pango lays out the PDFs; the Noto fonts print pupils' names in other scripts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 laddergram

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -rf /source

USER laddergram
WORKDIR /home/laddergram
ENV PYTHONUNBUFFERED=1 LADDERGRAM_DATA=/home/laddergram/data
RUN mkdir --mode=700 data
EXPOSE 8000
CMD ["laddergram", "serve", "--host", "0.0.0.0", "--port", "8000"]
