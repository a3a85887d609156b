ARG BUILD_IMAGE=maven:3.9-eclipse-temurin-17
ARG BASE_IMAGE=debian:13-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY .mvn .mvn
COPY pom.xml .
COPY src/main src/main
COPY docs/findings.md docs/
RUN mvn -B -ntp -Dquick package
RUN jlink --output /opt/java --no-header-files --no-man-pages --strip-java-debug-attributes --add-modules \
      java.desktop,java.logging,java.naming,java.net.http,java.sql,jdk.crypto.ec,jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported,jdk.zipfs \
    && /opt/java/bin/java -Xshare:dump

FROM ${BASE_IMAGE}
COPY --from=build /opt/java /opt/java
COPY --from=build /source/target/schedlint.jar /opt/schedlint/target/
COPY bin /opt/schedlint/bin
ENV JAVA_HOME=/opt/java PATH=/opt/schedlint/bin:$PATH
# The first run writes the class archive that makes `check` start quickly.
RUN schedlint --version
USER 65532:65532
EXPOSE 8443 9000
ENTRYPOINT ["schedlint"]
