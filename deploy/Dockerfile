# This file has never been built: the project's checks have no Docker engine.
#
#   docker build -f deploy/Dockerfile -t contesthall .
#   docker run -it -p 25565:25565 -v contesthall:/server contesthall
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o /contesthall ./cmd/contesthall && mkdir /server /empty

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /contesthall /usr/local/bin/contesthall
COPY --from=build --chown=10001:10001 /server /server
COPY --from=build --chown=10001:10001 /empty /tmp
USER 10001:10001
WORKDIR /server
VOLUME /server
ENV CONTESTHALL_LISTEN=0.0.0.0:25565
EXPOSE 25565
ENTRYPOINT ["/usr/local/bin/contesthall"]
CMD ["serve"]
