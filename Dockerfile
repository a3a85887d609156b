ARG BUILD_IMAGE=maven:3.9-eclipse-temurin-25
ARG BASE_IMAGE=debian:13-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN bin/package --unpacked /opt/schedlint

FROM ${BASE_IMAGE}
ARG REVISION=""
ARG SOURCE=""
LABEL org.opencontainers.image.title="schedlint" \
      org.opencontainers.image.description="Says when a Kubernetes workload's pods will not run, why, and what to change." \
      org.opencontainers.image.version="0.2.0" \
      org.opencontainers.image.licenses="Apache-2.0" \
      org.opencontainers.image.revision="${REVISION}" \
      org.opencontainers.image.source="${SOURCE}"
COPY --from=build /opt/schedlint /opt/schedlint
ENV PATH=/opt/schedlint/bin:$PATH
USER 65532:65532
EXPOSE 8443 9000
ENTRYPOINT ["schedlint"]
