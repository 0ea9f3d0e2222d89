FROM rust:1.95-slim-bookworm AS build
WORKDIR /kotra
COPY . .
RUN cargo build --release --locked --bin kotra && strip target/release/kotra

# For Compose's backups, which need PostgreSQL's programs. Keep the version that of docker-compose.yml.
FROM postgres:17 AS backup
COPY --from=build /kotra/target/release/kotra /usr/local/bin/kotra
COPY deploy/kotra-backup /usr/local/bin/kotra-backup
ENTRYPOINT []
CMD ["kotra-backup", "/var/backups/kotra"]

# The server's image holds no PostgreSQL: give it a DATABASE_URL, and a writable /tmp or TMPDIR.
FROM debian:bookworm-slim
# The certificates are for notices, ID tokens and database connections, and curl is for the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin kotra
COPY --from=build /kotra/target/release/kotra /usr/local/bin/kotra
USER 10001
ENV KOTRA_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD curl --fail --silent --output /dev/null "http://127.0.0.1:${KOTRA_LISTEN##*:}/readyz"
ENTRYPOINT ["kotra"]
