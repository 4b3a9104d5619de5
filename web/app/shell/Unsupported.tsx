export function Unsupported() {
  return (
    <main>
      <article>
        <h1>This browser cannot run Credence</h1>
        <p role="alert">
          Credence computes in the browser with WebAssembly SIMD, which is missing or switched off here. Use a current
          version of Chrome, Edge, Firefox or Safari. A strict security mode, such as Lockdown Mode, also switches it
          off; you can exempt this site.
        </p>
      </article>
    </main>
  );
}
