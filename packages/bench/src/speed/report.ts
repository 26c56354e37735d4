import { type Figure, median } from './measure.ts';

export interface Judged extends Figure {
  median: number;
  ratio?: number;
  /** Absent where there is no target. */
  met?: boolean;
}

export function judge(figure: Figure): Judged {
  const { samples, against, limit } = figure;
  const value = median(samples);
  const ratio = against && value / median(against.samples);
  return {
    ...figure,
    median: value,
    ratio,
    met: limit === undefined ? undefined : (ratio ?? value) <= limit,
  };
}

const amount = (value: number, unit: string): string =>
  `${value.toLocaleString('en', Math.abs(value) < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 })} ${unit}`;

export const tableHead =
  '| Work | Terret | Against | Ratio | At most | |\n| --- | --- | --- | --- | --- | --- |';

export function tableRow({ work, unit, against, limit, ratio, met, median: value }: Judged): string {
  const cells = [
    work,
    amount(value, unit),
    against ? `${against.name}: ${amount(median(against.samples), unit)}` : '',
    ratio?.toFixed(2) ?? '',
    limit === undefined ? '' : against ? limit : amount(limit, unit),
    met === undefined ? '' : met ? 'met' : '**missed**',
  ];
  return `| ${cells.join(' | ')} |`;
}
