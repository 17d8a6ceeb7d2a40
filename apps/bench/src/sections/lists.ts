import type { Bench } from '../bench.js';
import { everydayPages } from '../data/pages.js';
import { nth } from '../lists.js';
import { checked, reading } from '../load/reads.js';
import { alternate } from '../load/rounds.js';
import { startBare, startFloor } from '../references/bare.js';
import { atLeast, atMost, p99Of, type Findings } from '../report/results.js';

export async function lists(bench: Bench): Promise<Findings> {
  const { seconds, slowSeconds } = bench;
  const [{ toolcrib, database, data }, plain, toolboxServer, forgeServer] = await Promise.all([
    bench.everyday(),
    bench.plain(),
    bench.toolbox(),
    bench.contextForge(),
  ]);
  const paths = Object.entries(everydayPages(data)).map(([name, calls]) => ({
    name,
    calls,
    ours: reading(`Toolcrib, ${name}`, { url: toolcrib.url, calls }, seconds),
    plain: reading(`Plain, ${name}`, { url: plain.url, calls }, seconds),
  }));
  const toolbox = toolboxServer && reading('Toolbox', toolboxServer, seconds);
  const forge = forgeServer && reading('ContextForge', forgeServer.firstPage, slowSeconds);

  const { calls } = nth(paths, 0);
  const page = await checked(toolcrib.url, nth(calls, 0));
  const bare = await bench.start('Bare', (dir) => startBare(dir, page));
  const floor = await bench.start('Floor', (dir) => startFloor(dir, page, database));

  const standings = await alternate([
    reading('Bare', { url: bare.url, calls }, seconds),
    reading('Floor', { url: floor.url, calls }, seconds),
    ...paths.map((it) => it.ours),
    toolbox,
    ...paths.map((it) => it.plain),
    forge,
  ]);
  const comparisons = paths.flatMap((path) => {
    const [work, ours] = [`Repeated ${path.name}`, standings.of(path.ours)];
    const theirs = standings.ofPeer(toolbox);
    return [
      atLeast(2, work, ours, 'Toolbox', theirs),
      atMost(1, `${work}, p99`, p99Of(ours), 'Toolbox', theirs && p99Of(theirs)),
      atLeast(10, work, ours, 'ContextForge', standings.ofPeer(forge)),
      atLeast(25, work, ours, 'Plain', standings.of(path.plain)),
    ];
  });
  return { comparisons, series: standings.series };
}
