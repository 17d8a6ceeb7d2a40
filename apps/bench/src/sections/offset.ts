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
  return growthOf(
    [at, afterChange].map((read) => ({
      small: read(0),
      large: read(LARGEST_OFFSET),
      against: 'offset 0',
      most: 5,
    })),
  );
}
