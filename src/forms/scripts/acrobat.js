// The part of Acrobat's JavaScript API that calculate and format actions use. The global object is the document.

/**
 * @typedef {{ exportValue: string, label: string }} ChoiceOption
 * @typedef {{ name: string, type: string, initialValue: string, isPrinted: boolean, options: ChoiceOption[],
 *   exportValues: string[] }} FieldData
 * @typedef {{ kind: string, name: string, fieldIndex: number, source: string }} Script
 * @typedef {{ fields: FieldData[], scripts: Script[], pageCount: number }} FormDescription
 * @typedef {{ entries: Record<number, string>, stoppedScripts: Record<number, string> }} CopyInput
 */

/**
 * Installs the API for one copy of a form.
 * @param {FormDescription} form
 * @param {CopyInput} input
 * @param {(scriptIndex: number) => void} startScript Restarts the limits on steps and time.
 */
function createFormSession(form, { entries, stoppedScripts }, startScript) {
  const MAX_PASS_COUNT = 32;
  const NUMBER_PATTERN = /^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/;
  const INVALID_RESULT_PATTERN = /\b(NaN|Infinity|undefined)\b/;
  const host = /** @type {Record<string, any>} */ (globalThis);
  const evaluateGlobally = host.eval;
  const stringify = JSON.stringify;
  const doNothing = () => {};
  /** @type {Map<number, string>} By script index. */
  const failures = new Map();
  let passNumber = 0;
  let needsAnotherPass = false;
  /** @type {Field | undefined} */
  let currentField;
  /** @type {Set<Field>} */
  const changedInPass = new Set();

  class Field {
    /** @param {FieldData} data @param {number} index */
    constructor(data, index) {
      this.data = data;
      this.index = index;
      this.text = entries[index] ?? data.initialValue;
      this.lastReadPass = -1;
      this.hasFailed = false;
      this.isCalculated = false;
      this.formattedText = /** @type {string | undefined} */ (undefined);
      this.displayMode = /** @type {number | undefined} */ (undefined);
      this.textColor = /** @type {unknown} */ (undefined);
    }
    get name() { return this.data.name; }
    get type() { return this.data.type; }
    get doc() { return host; }
    get defaultValue() { return this.data.initialValue; }
    get exportValues() { return this.data.exportValues; }
    get numItems() { return this.data.options.length; }
    get valueAsString() {
      if (this !== currentField) this.lastReadPass = passNumber;
      if (this.hasFailed && this !== currentField) throw new Error("it depends on a field whose script failed");
      return this.text;
    }
    /** @returns {any} */
    get value() {
      const text = this.valueAsString;
      const number = text.replace("−", "-");
      return NUMBER_PATTERN.test(number) ? Number(number) : text;
    }
    set value(value) {
      if (this.index in entries) return;
      // Acrobat keeps 15 significant digits, which hides binary rounding errors.
      const text = String(typeof value === "number" ? Number(value.toPrecision(15)) : (value ?? ""));
      if (text !== this.text && INVALID_RESULT_PATTERN.test(text)) throw new Error(`its result is ${text}`);
      this.update(text, false);
    }
    /** @param {string} text @param {boolean} hasFailed */
    update(text, hasFailed) {
      if (text !== this.text || hasFailed !== this.hasFailed) {
        needsAnotherPass ||= this.lastReadPass === passNumber;
        changedInPass.add(this);
      }
      this.text = text;
      this.hasFailed = hasFailed;
      this.isCalculated = true;
    }
    get display() { return this.displayMode ?? (this.data.isPrinted ? 0 : 1); }
    set display(mode) { this.displayMode = Number(mode); }
    get hidden() { return this.display === 1; }
    set hidden(isHidden) { this.display = isHidden ? 1 : 0; }
    get currentValueIndices() { return this.data.options.findIndex((it) => it.exportValue === this.valueAsString); }
    set currentValueIndices(index) { this.value = this.getItemAt(Number(index)); }
    /** @param {number} index */
    getItemAt(index, isExportValue = true) {
      const option = this.data.options.at(index);
      return isExportValue ? option?.exportValue : option?.label;
    }
    isBoxChecked(widgetIndex = 0) { return this.valueAsString === this.exportValues[widgetIndex]; }
    checkThisBox(widgetIndex = 0, isChecked = true) { this.value = isChecked ? this.exportValues[widgetIndex] : "Off"; }
    getArray() { return [this]; }
    setFocus() {}
  }

  const fields = form.fields.map((data, index) => new Field(data, index));
  const fieldsByName = new Map(fields.map((field) => /** @type {const} */ ([field.name, field])).reverse());

  /**
   * A field, one of its widgets as `name.0`, or the parent of several fields.
   * @param {string} name
   */
  function getField(name) {
    const field = fieldsByName.get(String(name));
    if (field) return field;
    const children = fields.filter((child) => child.name.startsWith(`${name}.`));
    if (children.length === 0) return fieldsByName.get(String(name).replace(/\.\d+$/, "")) ?? null;
    return {
      name,
      getArray: () => children,
      /** @param {number} mode */
      set display(mode) { children.forEach((child) => { child.display = mode; }); },
      /** @param {boolean} isHidden */
      set hidden(isHidden) { children.forEach((child) => { child.hidden = isHidden; }); },
    };
  }

  /** @param {unknown} value */
  function makeNumber(value) {
    if (typeof value === "number") return value;
    const number = Number.parseFloat(String(value).replace(",", ".").replace("−", "-"));
    return Number.isFinite(number) ? number : null;
  }

  /**
   * @param {number} magnitude Not negative.
   * @param {number} decimalCount
   * @param {number} separatorStyle 0 is 1,234.56; 1 is 1234.56; 2 is 1.234,56; 3 is 1234,56; 4 is 1'234.56.
   */
  function formatMagnitude(magnitude, decimalCount, separatorStyle) {
    const [whole, fraction] = (magnitude * (1 + Number.EPSILON)).toFixed(decimalCount).split(".");
    const grouped = whole.replace(/\B(?=(\d{3})+$)/g, [",", "", ".", "", "'"][separatorStyle] ?? "");
    return fraction ? grouped + ([2, 3].includes(separatorStyle) ? "," : ".") + fraction : grouped;
  }

  /** @param {string} format @param {unknown[]} values */
  function printf(format, ...values) {
    const pattern = /%(?:,([0-4]))?([+ 0#]*)(\d*)(?:\.(\d+))?([dfsx%])/g;
    return String(format).replace(pattern, (_, separatorStyle, flags, width, precision, conversion) => {
      if (conversion === "%") return "%";
      const value = values.shift();
      if (conversion === "s") return String(value).padStart(Number(width));
      const number = conversion === "f" ? Number(value) : Math.trunc(Number(value));
      const decimalCount = conversion === "f" ? Number(precision ?? 6) : 0;
      const digits = conversion === "x"
        ? Math.abs(number).toString(16).toUpperCase()
        : formatMagnitude(Math.abs(number), decimalCount, Number(separatorStyle ?? 1));
      const sign = number < 0 ? "-" : (["+", " "].find((flag) => flags.includes(flag)) ?? "");
      const paddedDigits = flags.includes("0") ? digits.padStart(Number(width) - sign.length, "0") : digits;
      return (sign + paddedDigits).padStart(Number(width));
    });
  }

  /** @type {Record<string, (numbers: number[]) => number>} */
  const aggregates = {
    SUM: (numbers) => numbers.reduce((sum, number) => sum + number, 0),
    PRD: (numbers) => numbers.reduce((product, number) => product * number, 1),
    AVG: (numbers) => aggregates.SUM(numbers) / numbers.length,
    MIN: (numbers) => Math.min(...numbers),
    MAX: (numbers) => Math.max(...numbers),
  };
  /** @param {string | string[]} list */
  const splitList = (list) => (typeof list === "string" ? list.split(",").map((name) => name.trim()) : list);
  /** Text that is not a plain number is displayed as it was typed. */
  const getEventNumber = () => {
    const text = String(host.event.value).replace("−", "-");
    return NUMBER_PATTERN.test(text) ? Number(text) : null;
  };

  Math.random = () => { throw new Error("random numbers are not available"); };
  Object.assign(host, {
    getField,
    getNthFieldName: (/** @type {number} */ index) => [...fieldsByName.keys()].sort()[index],
    numFields: fieldsByName.size,
    numPages: form.pageCount,
    calculate: true,
    calculateNow: doNothing,
    global: {},
    info: {},
    app: { alert: doNothing, beep: doNothing, viewerType: "Reader", viewerVersion: 11, language: "ENU" },
    console: { println: doNothing, show: doNothing, clear: doNothing },
    display: { visible: 0, hidden: 1, noPrint: 2, noView: 3 },
    border: { s: "solid", d: "dashed", b: "beveled", i: "inset", u: "underline" },
    font: { Helv: "Helvetica", HelvB: "Helvetica-Bold", Times: "Times-Roman", TimesB: "Times-Bold", Cour: "Courier" },
    color: {
      transparent: ["T"], black: ["G", 0], white: ["G", 1], gray: ["G", 0.5], dkGray: ["G", 0.25], ltGray: ["G", 0.75],
      red: ["RGB", 1, 0, 0], green: ["RGB", 0, 1, 0], blue: ["RGB", 0, 0, 1],
      cyan: ["CMYK", 1, 0, 0, 0], magenta: ["CMYK", 0, 1, 0, 0], yellow: ["CMYK", 0, 0, 1, 0],
    },
    util: { printf },
    event: { target: host, rc: true },
    AFMakeNumber: makeNumber,
    AFMakeArrayFromList: splitList,
    AFSimple: (/** @type {string} */ name, /** @type {unknown[]} */ ...values) => aggregates[name](values.map(Number)),
    /** @param {string} name @param {string | string[]} fieldNames */
    AFSimple_Calculate(name, fieldNames) {
      const operands = splitList(fieldNames).flatMap((fieldName) => getField(fieldName)?.getArray() ?? []);
      const numbers = operands.map((field) => makeNumber(field.value) ?? 0);
      host.event.value = numbers.length > 0 ? aggregates[name](numbers) : 0;
    },
    /** `negativeStyle` is 0 for a minus sign, 1 for red, 2 for parentheses and 3 for red parentheses. */
    AFNumber_Format(decimalCount = 0, separatorStyle = 0, negativeStyle = 0, _style = 0, currency = "", isPrefix = true) {
      const number = getEventNumber();
      if (number === null) return;
      const digits = formatMagnitude(Math.abs(number), decimalCount, separatorStyle);
      const text = isPrefix ? currency + digits : digits + currency;
      const isNegative = number < 0 && /[1-9]/.test(digits);
      if (negativeStyle % 2 === 1) host.event.target.textColor = isNegative ? host.color.red : host.color.black;
      host.event.value = isNegative ? [`-${text}`, text, `(${text})`, `(${text})`][negativeStyle] : text;
    },
    AFPercent_Format(decimalCount = 0, separatorStyle = 0, isPrefix = false) {
      const number = getEventNumber();
      if (number === null) return;
      const digits = (number < 0 ? "-" : "") + formatMagnitude(Math.abs(number) * 100, decimalCount, separatorStyle);
      host.event.value = isPrefix ? `%${digits}` : `${digits}%`;
    },
  });
  // Dates, times and postcodes are displayed as they were typed.
  for (const name of ["Date_Format", "Date_FormatEx", "Time_Format", "Time_FormatEx", "Special_Format"]) {
    host[`AF${name}`] = doNothing;
  }

  /** @param {number} scriptIndex @param {unknown} error */
  function recordFailure(scriptIndex, error) {
    const message = stoppedScripts[scriptIndex] ?? (error instanceof Error ? error.message : String(error));
    // QuickJS throws null when it has no memory for an error object.
    if (error === null || message === "out of memory") throw "out of memory";
    failures.set(scriptIndex, message.slice(0, 200));
  }

  /** @param {number} scriptIndex */
  function runFieldScript(scriptIndex) {
    const { kind, fieldIndex, source } = form.scripts[scriptIndex];
    const field = fields[fieldIndex];
    const isEntered = fieldIndex in entries;
    const isCalculation = kind === "calculate";
    if (!isCalculation && field.hasFailed) return;
    const name = isCalculation ? "Calculate" : "Format";
    const event = { name, type: "Field", target: field, targetName: field.name, source: field, value: field.text, rc: true };
    currentField = field;
    host.event = event;
    failures.delete(scriptIndex);
    startScript(scriptIndex);
    try {
      if (scriptIndex in stoppedScripts) throw new Error();
      const initialText = field.text;
      evaluateGlobally(source);
      if (isCalculation) {
        if (event.value === undefined) throw new Error("its result is undefined");
        field.value = event.rc && event.value !== initialText ? event.value : field.text;
        return;
      }
      const text = String(event.value ?? "");
      if (text !== field.text && INVALID_RESULT_PATTERN.test(text)) throw new Error(`its result is ${text}`);
      // A format that shows nothing for entered text would lose it, unless it only hides a zero.
      const losesEntry = isEntered && text === "" && Number(field.text) !== 0;
      if (text !== field.text && !losesEntry) field.formattedText = text;
    } catch (error) {
      recordFailure(scriptIndex, error);
      if (!isEntered) field.update("", true);
      else if (isCalculation) failures.delete(scriptIndex);
    }
  }

  /** A pass is repeated if it changed a field that an earlier script had read, as later edits do in a viewer. */
  function runFieldScripts() {
    const listIndices = (/** @type {string} */ kind) =>
      form.scripts.flatMap((script, index) => (script.kind === kind ? [index] : []));
    const calculationIndices = listIndices("calculate");
    do {
      passNumber += 1;
      needsAnotherPass = false;
      changedInPass.clear();
      calculationIndices.forEach(runFieldScript);
    } while (needsAnotherPass && passNumber < MAX_PASS_COUNT);
    const unstableFields = new Set(needsAnotherPass ? changedInPass : []);
    unstableFields.forEach((field) => field.update("", true));
    for (const index of calculationIndices.filter((it) => unstableFields.has(fields[form.scripts[it].fieldIndex]))) {
      failures.set(index, "it depends on its own result");
    }
    listIndices("format").forEach(runFieldScript);

    const isChanged = (/** @type {Field} */ field) =>
      field.isCalculated || (field.formattedText ?? field.displayMode ?? field.textColor) !== undefined;
    const changes = fields.filter(isChanged).map(({ index, text, formattedText, displayMode, textColor }) => ({
      index,
      value: text,
      formattedText,
      isPrinted: displayMode === undefined ? null : displayMode === 0 || displayMode === 3,
      textColor: Array.isArray(textColor) ? textColor.slice(1).map((component) => Number(component) || 0) : [],
    }));
    const listedFailures = [...failures].map(([index, message]) => ({ name: form.scripts[index].name, message }));
    return stringify({ changes, failures: listedFailures });
  }

  return { recordFailure, runFieldScripts };
}

Object.assign(globalThis, { createFormSession });
