import { Injectable } from '@nestjs/common';
import { ServiceClient } from '#libs/app-host';
import { orgOf, type Caller, type ToolcribEvent } from '#libs/contracts';
import { OrgToolsSettings } from '../settings.js';

/** The inventory service, asked directly because no rule may rest on a read model. */
@Injectable()
export class Inventory extends ServiceClient {
  constructor(settings: OrgToolsSettings) {
    super('inventory', settings.TOOLCRIB_INVENTORY_URL, settings.TOOLCRIB_SERVICE_TOKEN);
  }

  /** The last event of each of these agents that still exists. */
  agents(ids: string[], caller: Caller): Promise<ToolcribEvent<'agent'>[]> {
    return this.latest('agent', ids, orgOf(caller));
  }
}
