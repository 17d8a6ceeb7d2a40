import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { routes, type RebuildStatus } from '#libs/contracts';
import { Failure } from '../failure.js';
import { note } from '../terminal/output.js';

const PATIENCE_MS = 180_000;
const REPORT_MS = 10_000;

/** It waits for as long as a rebuild of the read models goes forward, as one does after an upgrade. */
export async function untilReady(url: string, operatorKey: string): Promise<void> {
  const ask = async (path: string) => {
    // Not `fetch`, which refuses the ports that browsers block.
    const headers = { authorization: `Bearer ${operatorKey}` };
    const response = await request(url + path, { headers }).catch(() => undefined);
    return { isOk: response?.statusCode === 200, text: await response?.body.text() };
  };
  let [advancedAt, reportedAt, furthest] = [Date.now(), Date.now(), 0];
  for (let state = await ask('/readyz'); !state.isOk; state = await ask('/readyz')) {
    if (Date.now() - advancedAt > PATIENCE_MS) {
      throw new Failure(`${url} did not become ready: ${state.text ?? 'no answer'}`);
    }
    await sleep(50);
    if (Date.now() - reportedAt < REPORT_MS) continue;

    reportedAt = Date.now();
    const { isOk, text = '' } = await ask(routes.getRebuild.path);
    const progress = isOk ? (JSON.parse(text) as RebuildStatus).progress : null;
    if (!progress || progress.events_done <= furthest) continue;
    [advancedAt, furthest] = [Date.now(), progress.events_done];
    note(`Building the read models: ${furthest} of ${progress.events_total} events…`);
  }
}
