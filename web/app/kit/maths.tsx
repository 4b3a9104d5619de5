/** Markup made by Temml from the page's own source or the core's, never from a user's text. */
export type MathML = string & { readonly brand: "MathML" };

/** The build replaces each tex`...` with its MathML (see ../bundling/tex.ts), so only a project's report downloads Temml. */
export function tex(_source: TemplateStringsArray): MathML {
  throw new Error("A formula was not typeset by the build.");
}

export function Maths({ of, block = false }: { of: MathML; block?: boolean }) {
  const markup = { __html: block ? of.replace("<math", '<math displaystyle="true"') : of };
  return <span class={block ? "equation" : undefined} dangerouslySetInnerHTML={markup} />;
}
