// Drives the engine through the code that Sabaki itself talks to engines with.

import assert from 'node:assert/strict'
import {test} from 'node:test'
import gtp from '@sabaki/gtp'
import {binary} from './binary.js'

const limits = {timeout: 120_000}

function startEngine(context, seed) {
  const tracker = gtp.ControllerStateTracker.fromController(binary, ['--no-resign', '--seed', seed])
  const errors = []
  tracker.controller.on('stderr', ({content}) => errors.push(content))
  context.after(async () => {
    await tracker.controller.stop()
    assert.deepEqual(errors, [], 'standard error must stay silent')
  })
  return tracker
}

async function ask(engine, name, ...args) {
  const {error, content} = await engine.queueCommand({name, args})
  assert.ok(!error, `${name} ${args.join(' ')}: ${content}`)
  return content
}

const play = (colour, vertex) => ({name: 'play', args: [colour, vertex]})

test('start-up commands sent without waiting are answered in order', limits, async context => {
  const {controller} = startEngine(context, '1')
  const names = ['name', 'version', 'protocol_version', 'list_commands']
  const replies = await Promise.all(names.map(name => controller.sendCommand({name})))
  const [name, version, protocol, commands] = replies.map(reply => reply.content)
  assert.deepEqual([name, protocol], ['yomikiri', '2'])
  assert.match(version, /^\d+\.\d+\.\d+$/)
  assert.ok(commands.split('\n').includes('genmove'))
})

test('two engines play a handicap game to an agreed score', limits, async context => {
  const engines = {B: startEngine(context, '1'), W: startEngine(context, '2')}
  const history = [{name: 'set_free_handicap', args: ['C3', 'G7']}]
  const game = {komi: 0.5, boardsize: [9, 9], history}
  let passes = 0
  for (let colour = 'W'; passes < 2; colour = colour === 'B' ? 'W' : 'B') {
    assert.ok(history.length < 300, 'the game does not end')
    await engines[colour].sync(game)
    const vertex = await ask(engines[colour], 'genmove', colour)
    assert.match(vertex, /^([A-HJ][1-9]|PASS)$/)
    history.push(play(colour, vertex))
    passes = vertex === 'PASS' ? passes + 1 : 0
  }
  assert.ok(history.length > 20, 'the game ended before it was played')
  const verdict = async engine => {
    await engine.sync(game)
    return [await ask(engine, 'final_score'), await ask(engine, 'final_status_list', 'dead')]
  }
  const [black, white] = await Promise.all([engines.B, engines.W].map(verdict))
  assert.match(black[0], /^[BW]\+\d+\.5$/)
  assert.deepEqual(black, white)
})

test('going back and forth in a record keeps the boards in step', limits, async context => {
  const engine = startEngine(context, '1')
  const opening = [play('B', 'C3'), play('W', 'E11'), play('B', 'D4')]
  for (const [history, white] of [
    [[...opening, play('W', 'A13')], 'A13 E11'],
    [[...opening, play('W', 'G1')], 'E11 G1'],
    [[play('W', 'B2')], 'B2'],
  ]) {
    await engine.sync({komi: 0, boardsize: [7, 13], history})
    assert.equal(await ask(engine, 'list_stones', 'white'), white)
  }
})
