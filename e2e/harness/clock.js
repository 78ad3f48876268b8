// Sets the wall clock for the server alone. Go asks the kernel for the time, where libfaketime cannot answer,
// so the binary runs under QEMU, which asks the C library. Linux only.
const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')

// Returns the launcher for a server, and a function that sets its clock, such as to '-2d' from the true time.
function wallClock (t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'contesthall-clock-'))
  t.after(() => fs.rmSync(folder, { recursive: true }))
  const file = path.join(folder, 'offset')
  const set = offset => {
    fs.writeFileSync(`${file}.new`, offset)
    fs.renameSync(`${file}.new`, file)
  }
  set('+0')
  const library = execFileSync('faketime', ['-m', '-f', '+0', 'printenv', 'LD_PRELOAD'], { encoding: 'utf8' }).trim()
  const settings = [
    `LD_PRELOAD=${library}`, `FAKETIME_TIMESTAMP_FILE=${file}`,
    'FAKETIME_CACHE_DURATION=1', 'FAKETIME_DONT_FAKE_MONOTONIC=1'
  ]
  return { launcher: ['env', ...settings, `qemu-${os.machine()}`], set }
}

module.exports = { wallClock }
