import type { Bench, System } from '../bench.js';
import {
  CATALOG,
  INVENTORY,
  inventoryFilter,
  lastPage,
  nameFilters,
  orgPage,
  searches,
} from '../data/pages.js';
import { PAGE } from '../data/tools.js';
import { nth } from '../lists.js';
import { asTime, checked, missing } from '../load/reads.js';
import { timed } from '../load/rounds.js';
import { changingCatalog } from '../load/writes.js';
import { amount, type Findings } from '../report/results.js';
import { growthOf } from './growth.js';

export async function scale(bench: Bench): Promise<Findings> {
  const [few, many] = await Promise.all([bench.tenThousand(), bench.million()]);
  const small = await contendersOn(few, 10_000, bench.seconds);
  const large = await contendersOn(many, 1_000_000, bench.seconds);
  return growthOf(
    small.map(({ contender, stored }, index) => ({
      small: contender,
      large: nth(large, index).contender,
      against: stored,
      most: 1.5,
    })),
  );
}

async function contendersOn({ toolcrib, data }: System, tools: number, seconds: number) {
  const [growing, fixed] = [nth(data.orgs, 0), nth(data.orgs, 1)];
  // Fifty at most, since the way to each last page is walked first.
  const agents = growing.agents.filter(
    (_, index) => index % Math.ceil(growing.agents.length / 50) === 0,
  );
  const lastOfAgents = [];
  for (const agent of agents) {
    const list = { ...agent, path: INVENTORY, tools: growing.toolsPerAgent };
    lastOfAgents.push(await lastPage(toolcrib.url, list));
  }
  const catalog = { path: CATALOG, key: fixed.keys[0], label: 'catalog', tools: data.catalog };

  const works = [
    ['Inventory list, last page', tools, lastOfAgents],
    ['Inventory list, filtered', tools, growing.agents.map((it) => inventoryFilter(growing, it))],
    ['Organisation list, last page', tools, [orgPage(fixed, fixed.tools - PAGE)]],
    ['Organisation list, 25 names', tools, nameFilters(growing)],
    ['Catalog list, last page', data.catalog, [await lastPage(toolcrib.url, catalog)]],
    ['Catalog search', data.catalog, searches(data)],
  ] as const;
  const loads = works.map(([work, count, calls]) => {
    const stored = `${amount(count)} stored`;
    return {
      stored,
      contender: asTime(missing(`${work}, ${stored}`, toolcrib, [...calls], seconds)),
    };
  });

  const stored = `${amount(data.catalog)} stored`;
  const change = changingCatalog(toolcrib, data.catalog);
  const search = nth(searches(data), data.catalog / PAGE / 2);
  const afterChange = timed(`The first search after a change, ${stored}`, 9, async () => {
    await change();
    return () => checked(toolcrib.url, search);
  });
  return [...loads, { stored, contender: afterChange }];
}
