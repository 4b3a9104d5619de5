import { linkTo } from "../../kit/index.ts";

export function Next({ path, children }: { path: string; children: string }) {
  return (
    <a class="next" href={linkTo(path)}>
      <span class="kicker">Next</span> {children}
    </a>
  );
}
