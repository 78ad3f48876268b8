version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, forbidigo, gochecknoglobals, gochecknoinits, gocritic, nolintlint, revive, rowserrcheck, unconvert]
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
    depguard:
      rules:
        pure-rules:
          files: ["**/minigames/**", "**/contest/**", "**/bots/**", "!$test"]
          deny:
            - {pkg: math/rand, desc: rules draw from the run's own generator}
            - {pkg: crypto/rand, desc: rules draw from the run's own generator}
            - {pkg: net, desc: rules see no socket}
            - {pkg: os, desc: rules see no file}
            - {pkg: database, desc: rules see no database}
            - {pkg: github.com/contesthall/contesthall/internal, desc: rules know nothing of the server}
        independent-client:
          files: ["**/internal/dev/testclient/**"]
          deny:
            - {pkg: github.com/contesthall/contesthall/internal/mc/protocol, desc: the strict client shares no layout code with the server}
            - {pkg: github.com/contesthall/contesthall/internal/mc/wire, desc: the strict client shares no layout code with the server}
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
        path-except: ^(minigames|contest|bots)/
      - linters: [forbidigo]
        path: _test\.go$
formatters:
  enable: [gofmt]
