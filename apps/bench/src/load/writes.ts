import { randomUUID } from 'node:crypto';
import { request } from 'undici';
import { INVENTORY } from '../data/pages.js';
import type { SeededAgent } from '../data/tenants.js';
import {
  agentToolChange,
  agentToolId,
  catalogToolBody,
  description,
  groupName,
  PAGE,
  toolName,
} from '../data/tools.js';
import { nth } from '../lists.js';
import type { Toolcrib } from '../servers/toolcrib.js';

export const WRITES_PER_SECOND = 20;

export type Write = () => Promise<{ status: number }>;

/** Starts where no earlier run has been, so that a change never repeats what is stored. */
let revision = Date.now() % 1e9;

export function nextRevision(): number {
  return ++revision;
}

/** Changes another agent's tool each time. `fetch` would take a part of the cores from Toolcrib. */
export function changingAgentTools({ url }: Toolcrib, agents: SeededAgent[]): Write {
  return async () => {
    const turn = nextRevision();
    const { id, key } = nth(agents, turn * 397);
    const { statusCode, body } = await request(url + INVENTORY + agentToolId(id, turn % PAGE), {
      method: 'PATCH',
      headers: { authorization: `Bearer ${key}`, 'idempotency-key': randomUUID() },
      body: JSON.stringify(agentToolChange(turn)),
    });
    await body.dump();
    return { status: statusCode };
  };
}

/** Changes the description of another of the catalog's tools each time. */
export function changingCatalog(toolcrib: Toolcrib, tools: number): Write {
  return () => {
    const turn = nextRevision();
    const slug = toolName('catalog', turn % tools);
    const change = { group: groupName(turn % tools), description: description(165, turn) };
    const body = { ...catalogToolBody(slug), ...change };
    return toolcrib.client().send('putCatalogTool', { slug, body });
  };
}

/** Sends the writes in turn while `work` runs, by the clock and however slowly they are answered. */
export async function whileWriting<T>(writes: Write[], work: () => Promise<T>) {
  const answers: Promise<boolean>[] = [];
  const start = performance.now();
  const sendWhatIsDue = () => {
    while (answers.length < ((performance.now() - start) / 1000) * WRITES_PER_SECOND) {
      const answer = nth(writes, answers.length)();
      answers.push(answer.then(({ status }) => status === 200).catch(() => false));
    }
  };
  const timer = setInterval(sendWhatIsDue, 1000 / WRITES_PER_SECOND);
  const result = await work().finally(() => clearInterval(timer));
  const failed = (await Promise.all(answers)).filter((visible) => !visible).length;
  return { result, sent: answers.length, failed };
}
