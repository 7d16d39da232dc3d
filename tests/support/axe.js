// Accessibility checks by axe.

import AxeBuilder from "@axe-core/playwright";

/** The tags of the rules for WCAG 2.2 AA. Without them, axe also checks its own best practices. */
export const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** A line for each element that breaks a rule, on the whole page or `within` some selectors. */
export async function violations(page, { within = [], tags } = {}) {
  // To preload styles axe would inline them, which the page's policy forbids.
  const axe = new AxeBuilder({ page }).options({ preload: false }).setLegacyMode();
  for (const selector of within) axe.include(selector);
  if (tags) axe.withTags(tags);
  const found = (await axe.analyze()).violations;
  return found.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
