import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startMongo, type LocalMongo } from './start-mongo.js';

/** A MongoDB whose data goes when it stops. */
export async function startScratchMongo(): Promise<Pick<LocalMongo, 'uri' | 'stop'>> {
  const dir = await mkdtemp(join(tmpdir(), 'toolcrib-mongo-'));
  const { uri, stop } = await startMongo({ dir });
  return {
    uri,
    async stop() {
      await stop();
      await rm(dir, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
