version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, forbidigo, gochecknoglobals, gochecknoinits, gocritic, lll, nolintlint,
           revive, rowserrcheck, unconvert]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: indent-error-flow
        - name: superfluous-else
        - name: receiver-naming
        - name: error-strings
    lll: {line-length: 120, tab-width: 4}
    depguard:
      # The layers, lowest first. Each may import itself and those before it. Tests and internal/dev may import any.
      rules:
        input:
          files: ["**/internal/input/**", "!$test"]
          list-mode: lax
          deny: &layers
            - {pkg: github.com/contesthall/contesthall/internal, desc: a layer imports only those below it}
            - {pkg: github.com/contesthall/contesthall/hall, desc: hall is above every layer}
            - {pkg: github.com/contesthall/contesthall/minigames/all, desc: the game list is passed down from hall}
            - {pkg: github.com/contesthall/contesthall/minigames/stage, desc: the game list is passed down from hall}
            - {pkg: github.com/contesthall/contesthall/minigames/catalog, desc: the game list is passed down from hall}
            - {pkg: github.com/contesthall/contesthall/minigames/arcade, desc: the game list is passed down from hall}
          allow: [&input github.com/contesthall/contesthall/internal/input]
        mc:
          files: ["**/internal/mc/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input,
                  &mc github.com/contesthall/contesthall/internal/mc]
        engine:
          files: ["**/internal/engine/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input, *mc,
                  &engine github.com/contesthall/contesthall/internal/engine]
        content:
          files: ["**/internal/content/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input, *mc, *engine,
                  &content github.com/contesthall/contesthall/internal/content]
        storage:
          files: ["**/internal/storage/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input, *mc, *engine, *content,
                  &storage github.com/contesthall/contesthall/internal/storage]
        play:
          files: ["**/internal/play/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input, *mc, *engine, *content, *storage,
                  &play github.com/contesthall/contesthall/internal/play]
        venue:
          files: ["**/internal/venue/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input, *mc, *engine, *content, *storage, *play,
                  &venue github.com/contesthall/contesthall/internal/venue]
        app:
          files: ["**/internal/app/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input, *mc, *engine, *content, *storage, *play, *venue,
                  &app github.com/contesthall/contesthall/internal/app]
        public:
          files: ["**/config/**", "**/nbs/**", "**/minigames/**", "**/contest/**", "**/bots/**", "!**/gametest/**",
                  "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/contesthall/contesthall/internal, desc: a public package knows nothing of the server}]
          allow: [*input]
        gametest:
          files: ["**/gametest/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [*input, *mc, *engine, *content, *play]
        shipped:
          files: ["**/hall/*.go", "**/cmd/contesthall/**", "!$test"]
          deny: [{pkg: github.com/contesthall/contesthall/internal/dev, desc: nothing that ships imports dev}]
        rooms-never-wait:
          files: ["**/internal/venue/**", "**/internal/play/**", "**/internal/engine/**", "!$test"]
          deny:
            - {pkg: os, desc: a room reads no file; use Env.Background}
            - {pkg: net, desc: a room waits for no socket}
            - {pkg: database, desc: a room waits for no database; use Env.Storage}
        pure-rules:
          files: ["**/minigames/**", "**/contest/**", "**/bots/**", "**/examples/**", "**/play/series/**",
                  "!**/gametest/**", "!$test"]
          deny:
            - {pkg: math/rand, desc: rules draw from the run's own generator}
            - {pkg: crypto/rand, desc: rules draw from the run's own generator}
            - {pkg: net, desc: rules see no socket}
            - {pkg: os, desc: rules see no file}
            - {pkg: database, desc: rules see no database}
        series:
          files: ["**/play/series/**", "!$test"]
          deny: [{pkg: github.com/contesthall/contesthall/internal, desc: a series is rules alone},
                 {pkg: time, desc: rules see no clock}]
        independent-client:
          files: ["**/internal/dev/testclient/**"]
          deny: [{pkg: github.com/contesthall/contesthall/internal/mc, desc: it shares no layout code with the server}]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$
          msg: rules see no wall clock
        - pattern: ^math\.(Sin|Cos|Tan|Atan2|Exp|Log|Pow|Hypot)$
          msg: these differ between processors; use kit's versions
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^(minigames|contest|bots|internal/play/series)/
      - linters: [forbidigo]
        path: _test\.go$
formatters:
  enable: [gofmt]
