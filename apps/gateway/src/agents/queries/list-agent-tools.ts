import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { agentOf, orgOf } from '#libs/contracts';
import { holdingId, idsUnder, scopes } from '#libs/read-models';
import { jsonArray } from '../../paging/page.js';
import { Pager } from '../../paging/pager.js';
import { keyset } from '../../paging/sources.js';
import { Freshness } from '../../reading/freshness.js';
import { RouteQuery, type Page } from '../../reading/reads.js';
import { GatewaySettings, publicUrl } from '../../settings.js';
import { findAgent } from '../find-agent.js';

export class ListAgentTools extends RouteQuery<'listAgentTools'> {}

@QueryHandler(ListAgentTools)
export class ListAgentToolsHandler implements IQueryHandler<ListAgentTools> {
  constructor(
    private readonly freshness: Freshness,
    private readonly pager: Pager,
    private readonly settings: GatewaySettings,
  ) {}

  async execute({ call }: ListAgentTools): Promise<Page> {
    const { models } = this.freshness;
    const { type, enabled } = call.query;
    const agent = agentOf(call.caller);
    // Ids start with the agent and the type, so an excluded type lies outside the range that is read.
    const within = idsUnder(holdingId(agent, 'agent-tool', ...(type ? [type] : [])));
    const filter = { org: orgOf(call.caller), enabled };
    const { entries, next, linkTo } = await this.pager.page(
      call,
      keyset(models.holdings, { filter, within }),
    );
    const hasRows = entries.length > 0;
    if (!hasRows) await findAgent(models, call.caller, agent);

    const link = linkTo(next);
    const meta = JSON.stringify({ next_page_url: link && publicUrl(this.settings) + link });
    return {
      body: `{"data":${jsonArray(entries)},"meta":${meta}}`,
      scopes: [scopes.agent(agent)],
      hasRows,
    };
  }
}
