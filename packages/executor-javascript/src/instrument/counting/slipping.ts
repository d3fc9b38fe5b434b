/** The site of the one slip that is on, while a request lasts. No site is 0. */
export const slipping = { site: 0 };

export function slips(site: number): boolean {
  return slipping.site === site;
}

/** The right side of a sum or a difference. */
export function term(site: number, value: number): number {
  return slipping.site === site ? -value : value;
}

/** The right side of a product or a quotient. */
export function factor(site: number, value: number): number {
  return slipping.site === site ? 1 / value : value;
}
