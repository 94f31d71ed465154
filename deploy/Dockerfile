# Build from the project's root: docker build -f deploy/Dockerfile .

FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/turnpost/.venv
RUN /opt/turnpost/.venv/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/turnpost/.venv/bin/pip install --no-cache-dir --no-deps .
RUN /opt/turnpost/.venv/bin/turnpost proxy_pages /var/www/turnpost/proxy-pages

FROM nginx:stable AS nginx
COPY --from=build /var/www/turnpost /var/www/turnpost
COPY deploy/nginx/turnpost.conf /etc/nginx/conf.d/default.conf
COPY deploy/nginx/compose-nodes.conf /etc/nginx/conf.d/turnpost-nodes.conf

FROM python:3.11-slim-bookworm AS site
# For backups. Its major version, 15, must be that of the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system turnpost
COPY --from=build /opt/turnpost /opt/turnpost
ENV PATH=/opt/turnpost/.venv/bin:$PATH PYTHONUNBUFFERED=1
USER turnpost
EXPOSE 8000
CMD ["gunicorn", "-c", "python:config.gunicorn", "--bind", "0.0.0.0:8000"]
