import { alternate, type Contender } from '../load/rounds.js';
import { atMost, type Findings } from '../report/results.js';

/** The same work on a small and a large input. */
export interface Growth {
  small: Contender;
  large: Contender;
  /** What the small input is. */
  against: string;
  /** How many times as long the large one may take. */
  most: number;
}

export async function growthOf(pairs: Growth[], others: Contender[] = []): Promise<Findings> {
  const contenders = new Set([...pairs.flatMap((it) => [it.small, it.large]), ...others]);
  const standings = await alternate([...contenders]);
  const comparisons = pairs.map(({ small, large, against, most }) =>
    atMost(most, large.label, standings.of(large), against, standings.of(small)),
  );
  return { comparisons, series: standings.series };
}
