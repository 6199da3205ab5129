# Put the two secrets in a file called .env, then: docker compose up --detach --build
# See docs/running.md. A variable with no value here is passed on if .env sets it.

x-tabletopper: &tabletopper
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://tabletopper@postgres:5432/tabletopper
    # Apart from the address, where it would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    TABLETOPPER_SECRET_KEY: ${TABLETOPPER_SECRET_KEY:?Set TABLETOPPER_SECRET_KEY in .env}
    TABLETOPPER_BACKUP_DIR: /backups
    EMAIL_URL:
    TABLETOPPER_ALLOWED_HOSTS:
    TABLETOPPER_FROM_EMAIL:
    TABLETOPPER_NOTICE_HOSTS:
    TABLETOPPER_NIGHTLY_BACKUPS:
    TABLETOPPER_PROXIES:
    TABLETOPPER_SIGN_UP:
    TABLETOPPER_TRIALS:
    TABLETOPPER_URL:
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-checks: &checks
  interval: 30s
  timeout: 20s
  retries: 3
  start_period: 60s

services:
  migrate:
    <<: *tabletopper
    command: [tabletopper, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
    # `docker compose run migrate tabletopper backup ...` borrows this service.
    volumes:
      - backups:/backups

  web:
    <<: *tabletopper
    # This also plays for the computer, keeps backgammon's clocks and reviews its games.
    command: [tabletopper, serve, --no-migrate, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *tabletopper
    # At least two at a time, so that a backup or one group's long replay holds up no other.
    command: [celery, --app, config, worker, --concurrency, "2", --without-mingle]
    volumes:
      - backups:/backups
    healthcheck:
      <<: *checks
      test:
        - CMD-SHELL
        - celery --app config inspect ping --timeout 10 --destination "celery@$$(hostname)"

  beat:
    <<: *tabletopper
    command: [celery, --app, config, beat]
    healthcheck:
      <<: *checks
      # Beat saves its schedule each time it calls the minute's jobs.
      test:
        - CMD-SHELL
        - find "$$TABLETOPPER_DATA_DIR" -maxdepth 1 -name 'beat*' -mmin -3 | grep -q .

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tabletopper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *checks
      interval: 5s
      # Over TCP, since the server that first makes the database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, tabletopper]

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      <<: *checks
      interval: 5s
      test: [CMD, redis-cli, -e, -p, "6379", ping]

volumes:
  backups:
  postgres:
  redis:
