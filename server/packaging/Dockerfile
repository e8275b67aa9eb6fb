# From the root of a git clone: docker build -f server/packaging/Dockerfile -t parlour .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
ARG TARGETARCH
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN server/packaging/build --out /release "linux/$TARGETARCH"
# The authorities are for TLS to NATS, and /tmp is for SQLite.
RUN mkdir -p /image/parlour /image/etc/ssl/certs /data \
 && mkdir -m 1777 /image/tmp \
 && tar -xzf /release/*.tar.gz --strip-components=1 -C /image/parlour \
 && cp /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV PATH=/parlour PARLOUR_DATA=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["parlour"]
CMD ["serve"]
