import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useIsStatic } from "./static.ts";

interface Content {
  children: ComponentChildren;
}

/** A view. It opens with its question. */
export function Article({ kicker, question, children }: Content & { kicker?: string; question: string }) {
  return (
    <article>
      {kicker && <p class="kicker">{kicker}</p>}
      <h1>{question}</h1>
      {children}
    </article>
  );
}

/** A sentence that gained and lost a line as its numbers changed would shake the controls below it. */
function neverShrink(element: HTMLElement | null) {
  if (!element) return;
  const changes = new ResizeObserver(() => {
    element.style.minHeight = `${element.getBoundingClientRect().height}px`;
  });
  const release = () => element.style.removeProperty("min-height");
  changes.observe(element);
  addEventListener("resize", release);
  return () => {
    changes.disconnect();
    removeEventListener("resize", release);
  };
}

/** The answer in one sentence, computed from the current result. */
export function Answer({ children }: Content) {
  const isStatic = useIsStatic();
  return (
    <p class="answer" role={isStatic ? undefined : "status"} ref={isStatic ? undefined : neverShrink}>
      {children}
    </p>
  );
}

export function Section({ title, children }: Content & { title: string }) {
  const Heading = useIsStatic() ? "h3" : "h2";
  return (
    <section>
      <Heading>{title}</Heading>
      {children}
    </section>
  );
}

/** Details for those who ask. Nothing inside is drawn or computed until then. */
export function Fold({ summary, open = false, children }: Content & { summary: string; open?: boolean }) {
  const [isOpen, setOpen] = useState(open);
  if (useIsStatic()) return <div>{children}</div>;
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

/** A few headline numbers, side by side. */
export function Facts({ facts }: { facts: { label: string; value: string; detail?: string }[] }) {
  return (
    <dl class="facts">
      {facts.map(({ label, value, detail }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <b>{value}</b> {detail && <small>{detail}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
