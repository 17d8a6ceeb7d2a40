import { Injectable } from '@nestjs/common';
import { findBatch } from '#libs/app-host';
import { INDEXES, scopes } from '#libs/read-models';
import { FreshCache } from '../reading/fresh-cache.js';
import { Freshness } from '../reading/freshness.js';

const STRIDE = 200;
const CACHE_MEGABYTES = 4;

/** An offset, as so many tools on from a name. */
export interface Start {
  name?: { $gte: string };
  skip: number;
}

/** MongoDB counts off an offset key by key, so the name at every 200th place is kept. */
@Injectable()
export class Landmarks {
  private readonly names: FreshCache<string | null>;

  constructor(private readonly freshness: Freshness) {
    this.names = new FreshCache(freshness, CACHE_MEGABYTES);
  }

  /** Undefined if the organisation's list ends before it. */
  async startOf(org: string, offset: number): Promise<Start | undefined> {
    const skip = offset % STRIDE;
    const place = offset - skip;
    if (place === 0) return { skip };
    const name = await this.names.remember(`${org} ${place}`, async () => ({
      value: await this.nameAt(org, place),
      scopes: [scopes.drafts(org)],
      bytes: 0,
    }));
    return name === null ? undefined : { name: { $gte: name }, skip };
  }

  private async nameAt(org: string, place: number): Promise<string | null> {
    const { rows } = await findBatch<{ name: string }>(this.freshness.models.orgTools, {
      filter: { org },
      projection: { _id: 0, name: 1 },
      hint: INDEXES.orgTools,
      sort: { name: 1 },
      skip: place,
      limit: 1,
    });
    return rows[0]?.name ?? null;
  }
}
