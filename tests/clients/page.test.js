// Opens a review's page in headless Chromium. CHROMIUM names the browser, if it is not on the PATH.

import assert from 'node:assert/strict'
import {execFileSync} from 'node:child_process'
import {appendFileSync, mkdtempDisposableSync, writeFileSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {test} from 'node:test'
import {pathToFileURL} from 'node:url'
import {binary} from './binary.js'

const browserFlags = [
  '--headless',
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
]

// Runs in the browser.
function inspect() {
  const all = (selector) => [...document.querySelectorAll(selector)]
  const isDrawn = (element) => element.getBoundingClientRect().height > 100
  const targets = all('a').map((link) => document.querySelector(link.getAttribute('href')))
  return {
    heading: document.querySelector('h1').textContent,
    graphs: all('svg.graph').filter(isDrawn).length,
    boards: all('svg.board').filter(isDrawn).length,
    brokenLinks: targets.filter((target) => target === null).length,
    overflows: document.body.scrollWidth > innerWidth,
  }
}

function lookAt(page, profile) {
  appendFileSync(page, `<script>document.title = btoa(JSON.stringify((${inspect})()))</script>`)
  const dom = execFileSync(
    process.env.CHROMIUM ?? 'chromium',
    [...browserFlags, `--user-data-dir=${profile}`, '--dump-dom', pathToFileURL(page).href],
    {encoding: 'utf8', stdio: 'pipe', timeout: 100_000},
  )
  return JSON.parse(atob(dom.match(/<title>(.*?)<\/title>/)[1]))
}

test('a browser draws the graph and the diagrams, and shows names as text', () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'yomikiri-'))
  const game = join(folder.path, 'game.sgf')
  writeFileSync(game, '(;SZ[7]KM[9]PB[<i>a</i> &amp; b];B[dd];W[aa];B[ga];W[ag])')
  const {mistakes} = JSON.parse(execFileSync(binary, ['review', '--json', game]))
  assert.notEqual(mistakes.length, 0)
  assert.deepEqual(lookAt(join(folder.path, 'game.review.html'), join(folder.path, 'profile')), {
    heading: '<i>a</i> &amp; b (Black) against White',
    graphs: 1,
    boards: 2 * mistakes.length,
    brokenLinks: 0,
    overflows: false,
  })
})
