import { figureText, type Series } from './results.js';

export interface Panel {
  title: string;
  series: Series[];
}

const [WIDTH, LABELS, BARS, ROW] = [760, 230, 440, 22];
const REFERENCE = /^(Bare|Floor|Plain|Toolbox|ContextForge)/;

/** Bars from zero, on a scale for each panel. The white ground keeps it legible on a dark page. */
export function chart(panels: Panel[]): string {
  const marks: string[] = [];
  let y = 0;
  for (const { title, series } of panels) {
    y += ROW * 1.5;
    marks.push(`<text x="16" y="${y}" font-weight="600">${title}, answers a second</text>`);
    const longest = Math.max(...series.map(({ value }) => value));
    for (const bar of series.toSorted((a, b) => b.value - a.value)) {
      y += ROW;
      const length = Math.max(1, Math.round((bar.value / longest) * BARS));
      const colour = REFERENCE.test(bar.label) ? '#9aa4b2' : '#1f6feb';
      marks.push(
        `<text x="${LABELS - 8}" y="${y}" text-anchor="end">${bar.label}</text>`,
        `<rect x="${LABELS}" y="${y - 12}" width="${length}" height="15" fill="${colour}"/>`,
        `<text x="${LABELS + length + 6}" y="${y}">${figureText(bar)}</text>`,
      );
    }
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${y + ROW}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">`,
    '<title>Toolcrib and its references</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...marks,
    '</svg>\n',
  ].join('\n');
}
