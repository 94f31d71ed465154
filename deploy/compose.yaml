# The whole site on one Docker host. Settings come from .env beside this file, and the certificate from tls/.
name: turnpost

x-process: &process
  build: {context: .., dockerfile: deploy/Dockerfile, target: site}
  env_file: .env
  environment:
    DATABASE_URL: postgres://turnpost:${POSTGRES_PASSWORD:?is not set in deploy/.env}@postgres:5432/turnpost
    REDIS_URL: redis://redis:6379/0
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  init: true
  restart: unless-stopped
  stop_grace_period: 4m # a mail that is being sent may finish
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  migrate:
    <<: *process
    command: turnpost migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *process
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s

  clocks:
    <<: *process
    command: celery -A config worker -Q celery -n clocks@%h --concurrency 1

  mail:
    <<: *process
    command: celery -A config worker -Q mail -n mail@%h --concurrency 4

  bots:
    <<: *process
    command: celery -A config worker -Q bots -n bots@%h --concurrency 1

  beat:
    <<: *process
    command: celery -A config beat
    container_name: turnpost-beat # Compose refuses to scale a named container

  nginx:
    build: {context: .., dockerfile: deploy/Dockerfile, target: nginx}
    ports: ["80:80", "443:443"]
    volumes: ["./tls:/etc/turnpost/tls:ro"]
    restart: unless-stopped
    depends_on:
      web: {condition: service_healthy, restart: true}

  postgres:
    image: postgres:15
    # Otherwise it logs a failed statement and row, with their seeds and tokens.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: turnpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, turnpost]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # all that is owed lies in PostgreSQL
    restart: unless-stopped

volumes:
  postgres:
