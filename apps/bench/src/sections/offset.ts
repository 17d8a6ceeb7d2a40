import type { Bench } from '../bench.js';
import { largeOrgOf, orgPage } from '../data/pages.js';
import { LARGEST_OFFSET } from '../data/plans.js';
import { description } from '../data/tools.js';
import { nth } from '../lists.js';
import { asTime, checked, missing } from '../load/reads.js';
import { timed } from '../load/rounds.js';
import { nextRevision } from '../load/writes.js';
import type { Findings } from '../report/results.js';
import { growthOf } from './growth.js';

const REPEATS = 25;

export async function offset(bench: Bench): Promise<Findings> {
  const { toolcrib, data } = await bench.everyday();
  const org = largeOrgOf(data);
  const admin = toolcrib.client(org.keys[0]);
  const drafts = await admin.listOrgTools({ limit: 1 });
  const at = (place: number) => {
    const calls = [orgPage(org, place)];
    return asTime(missing(`Organisation list at offset ${place}`, toolcrib, calls, bench.seconds));
  };
  const afterChange = (place: number) =>
    timed(`The first read after a change, at offset ${place}`, REPEATS, async () => {
      const body = { description: description(110, nextRevision()) };
      await admin.changeOrgTool({ tool_id: nth(drafts, 0).id, body });
      return () => checked(toolcrib.url, orgPage(org, place));
    });
  const first = at(0);
  const pairs = [
    { small: first, large: at(LARGEST_OFFSET) },
    // The farthest from a name that the gateway remembers.
    { small: first, large: at(LARGEST_OFFSET - 1) },
    { small: afterChange(0), large: afterChange(LARGEST_OFFSET) },
  ];
  return growthOf(pairs.map((pair) => ({ ...pair, against: 'offset 0', most: 5 })));
}
