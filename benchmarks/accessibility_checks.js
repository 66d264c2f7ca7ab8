// What accessibility_validation.py asks of a page, which already has axe-core.
window.checks = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const main = () => document.querySelector("[data-testid=stMain]") ?? document.documentElement;
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const named = (element) => {
    const widget = element.closest("[data-testid]")?.dataset.testid ?? "";
    const words = element.ariaLabel || element.textContent.trim();
    return `${widget} <${element.localName}> “${words.slice(0, 40)}”`.trim();
  };
  const endTransitions = () => document.getAnimations().forEach((one) => one instanceof CSSTransition && one.finish());

  // The scheme is on, the charts fit, and nothing has moved for a while. A report stays light.
  async function settled(scheme) {
    const app = document.querySelector(".stApp"), deadline = Date.now() + 90_000;
    const fits = (chart) => 2 > Math.abs(chart.querySelector(".main-svg")?.clientWidth - chart.clientWidth);
    const shape = () => JSON.stringify([
      main().scrollHeight, all(".main-svg, .stSidebar").map((box) => box.getBoundingClientRect()),
    ]);
    for (let last, calm = 0; calm < 2; ) {
      if (Date.now() > deadline) throw new Error("The page does not settle.");
      await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100));
      endTransitions();
      const themed = !app || !scheme || getComputedStyle(app).colorScheme === scheme;
      const fitted = all(".js-plotly-plot").filter((chart) => chart.checkVisibility()).every(fits);
      calm = themed && fitted && last === (last = shape()) ? calm + 1 : 0;
    }
    main().scrollTo(0, 0);
  }

  // Against the backgrounds of its ancestors, which is wrong only for lettering on a filled mark.
  function contrast(element) {
    const { Color, flattenColors, getContrast } = axe.commons.color;
    const color = (text) => new Color().parseString(text);
    const styles = lineage(element).map((one) => getComputedStyle(one)), [own] = styles;
    const sheet = element.closest(".js-plotly-plot")?.querySelector(".main-svg");  // a chart's lowest layer
    const paper = [...(sheet ? [getComputedStyle(sheet)] : []), ...styles]
      .reduceRight((under, { backgroundColor }) => flattenColors(color(backgroundColor), under), color("white"));
    const ink = color(element instanceof SVGElement ? own.fill : own.color);
    ink.alpha *= styles.reduce((opacity, style) => opacity * style.opacity, own.fillOpacity);
    return getContrast(paper, flattenColors(ink, paper));
  }

  // Each fault is a `message`.
  async function faults() {
    // axe-core would take all that is below the fold as clipped by these, and skip its contrast.
    const frames = lineage(main()).slice(1);
    for (const frame of frames) frame.style.overflow = "visible";
    const { violations, incomplete } = await axe.run({
      resultTypes: ["violations", "incomplete"], elementRef: true, selectors: false,
      rules: { "target-size": { enabled: true } },
    });
    for (const frame of frames) frame.style.overflow = "";
    const serious = violations.flatMap(({ id, nodes }) => nodes
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ element, failureSummary }) => ({
        message: `${id}: ${named(element)}. ${failureSummary.split("\n")[1].trim()}`,
      })));
    const faint = (incomplete.find(({ id }) => id === "color-contrast")?.nodes ?? [])
      .map(({ element }) => element)
      .filter((element) => !element.closest(".heatmap-label, .bartext-inside") && contrast(element) < 4.5)
      .map((element) => ({ message: `faint: ${named(element)} has a contrast of ${contrast(element).toFixed(1)}` }));
    const wide = [document.documentElement, main()].some((box) => box.scrollWidth > box.clientWidth + 1);
    return [...serious, ...faint, ...(wide ? [{ message: "sideways: the page is wider than the screen" }] : [])];
  }

  // Arrow keys move within each of these, so it is one stop of the Tab key.
  const stop = (element) => element.closest("[role=radiogroup], [role=tablist], .stDataFrame") ?? element;
  // A focus ring may be drawn on a control, on a box around it, or on a part of its label.
  const look = (control) => [...lineage(control).slice(0, 5), ...control.closest("label")?.querySelectorAll("*") ?? []]
    .map((part) => getComputedStyle(part))
    .map((style) => [style.outlineStyle, style.boxShadow, style.borderColor, style.backgroundColor]).join();
  let unfocused, unreached, unmarked, last;

  async function startTabbing() {
    const scope = document.querySelector("[role=dialog]") ?? main();
    Object.assign(scope.querySelector("h1") ?? scope, { tabIndex: -1 }).focus();
    await new Promise(requestAnimationFrame);
    endTransitions();
    const controls = [...scope.querySelectorAll("a[href], button, input, textarea, summary, audio, [tabindex='0']")]
      .filter((one) => one.checkVisibility() && !one.disabled && one.tabIndex >= 0);
    unfocused = new Map(controls.map((control) => [control, look(control)]));
    unreached = new Set(controls.map(stop));
    unmarked = [];
    last = stop(controls.at(-1));
  }

  // Notes where the focus is now, and says whether that is the last stop.
  function tabbedThrough() {
    const control = document.activeElement;
    endTransitions();
    const drawnInside = control.matches("audio, canvas");
    if (!drawnInside && unfocused.get(control) === look(control)) unmarked.push(control);
    unreached.delete(stop(control));
    return !unreached.has(last);
  }

  const tabbingFaults = () => [
    ...[...unreached].map((control) => `unreached: Tab passes ${named(control)} by`),
    ...unmarked.map((control) => `unmarked: ${named(control)} does not show that it has the focus`),
  ];

  return { main, settled, faults, startTabbing, tabbedThrough, tabbingFaults };
})();
