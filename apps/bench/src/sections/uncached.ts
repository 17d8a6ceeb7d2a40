import type { Bench } from '../bench.js';
import { agentsOf, everydayPages } from '../data/pages.js';
import { toolNames } from '../data/tools.js';
import { missing, neverRepeated, reading } from '../load/reads.js';
import { alternate } from '../load/rounds.js';
import { startFloor } from '../references/bare.js';
import { atLeast, type Findings } from '../report/results.js';

export async function uncached(bench: Bench): Promise<Findings> {
  const { seconds, slowSeconds } = bench;
  const [{ toolcrib, database, data }, plain, forgeServer] = await Promise.all([
    bench.everyday(),
    bench.plain(),
    bench.contextForge(),
  ]);
  const paths = Object.entries(everydayPages(data)).map(([name, calls]) => ({
    work: `Uncached ${name}`,
    ours: missing(`Toolcrib, ${name}`, toolcrib, calls, seconds),
    plain: reading(`Plain, ${name}`, { url: plain.url, calls: neverRepeated(calls) }, seconds),
  }));
  const forge =
    forgeServer && reading('ContextForge, later pages', forgeServer.laterPages, slowSeconds);

  const floor = await bench.start('Floor', (dir) => startFloor(dir, '', database));
  const calls = agentsOf(data).map(({ id, key, label }) => ({
    path: `/agents/${id}`,
    key,
    names: toolNames(label),
  }));

  const standings = await alternate([
    reading('Floor, inventory list', { url: floor.url, calls }, seconds),
    ...paths.map((it) => it.ours),
    ...paths.map((it) => it.plain),
    forge,
  ]);
  const comparisons = paths.flatMap(({ work, ours, plain: theirs }) => [
    atLeast(4, work, standings.of(ours), 'Plain', standings.of(theirs)),
    atLeast(5, work, standings.of(ours), 'ContextForge', standings.ofPeer(forge)),
  ]);
  return { comparisons, series: standings.series };
}
