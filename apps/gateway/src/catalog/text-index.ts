const GRAM = 3;

/** Narrows a search for a part of a text to the items that have its rarest three letters. */
export class TextIndex<Item extends { text: string }> {
  private grams?: Map<string, Item[]>;

  constructor(private readonly items: Item[]) {}

  /** In their order, all the items whose text contains `part`, and perhaps others. */
  candidates(part: string): Item[] {
    let fewest = this.items;
    for (const gram of gramsOf(part)) {
      const holders = (this.grams ??= this.build()).get(gram) ?? [];
      if (holders.length < fewest.length) fewest = holders;
    }
    return fewest;
  }

  private build(): Map<string, Item[]> {
    const grams = new Map<string, Item[]>();
    for (const item of this.items) {
      for (const gram of gramsOf(item.text)) {
        const holders = grams.get(gram);
        if (!holders) grams.set(gram, [item]);
        else if (holders.at(-1) !== item) holders.push(item);
      }
    }
    return grams;
  }
}

function gramsOf(text: string): string[] {
  const grams = [];
  for (let end = GRAM; end <= text.length; end++) grams.push(text.slice(end - GRAM, end));
  return grams;
}
