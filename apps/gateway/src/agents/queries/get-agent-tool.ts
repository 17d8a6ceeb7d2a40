import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { AGENT_TOOL_TYPES, agentOf, agentToolView, notFound, orgOf } from '#libs/contracts';
import { holdingId, scopes, stateOf } from '#libs/read-models';
import { Freshness } from '../../reading/freshness.js';
import { RouteQuery, type Page } from '../../reading/reads.js';

export class GetAgentTool extends RouteQuery<'getAgentTool'> {}

@QueryHandler(GetAgentTool)
export class GetAgentToolHandler implements IQueryHandler<GetAgentTool> {
  constructor(private readonly freshness: Freshness) {}

  async execute({ call }: GetAgentTool): Promise<Page> {
    const { tool_id: id } = call.params;
    const agent = agentOf(call.caller);
    const ids = AGENT_TOOL_TYPES.map((type) => holdingId(agent, 'agent-tool', type, id));
    const row = await this.freshness.models.holdings.findOne({
      _id: { $in: ids },
      org: orgOf(call.caller),
    });
    if (!row) throw notFound('tool', id);
    return {
      body: JSON.stringify(agentToolView(stateOf<'agent-tool'>(row))),
      scopes: [scopes.agent(agent)],
      version: row.version,
    };
  }
}
