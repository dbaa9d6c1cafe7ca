import { isAlias, isCollection, isMap, isScalar, isSeq, visit } from 'yaml';
import type { Document, Node, Pair, YAMLMap, YAMLSeq } from 'yaml';
import { foldKey } from '../../../packages/scenario/spelling.ts';

type Mapping = YAMLMap<Node, Node>;
type List = YAMLSeq<Node>;

/** Makes in `own` the change that leads from `before` to `after`, and leaves the rest as its author wrote it. */
export function mergeChange(own: Document, before: Document, after: Document): void {
  own.contents = new Merger().merge(own.contents!, before.contents!, after.contents!);
}

/** Puts a copy in the place of each alias, so that one of the values can change alone. */
export function writeOutAliases(document: Document): void {
  const anchored = new Map<string, Node>();
  visit(document, {
    Value(_key, node) {
      if (node.anchor) anchored.set(node.anchor, node);
    },
    Alias(_key, alias) {
      const copy = anchored.get(alias.source)!.clone() as Node;
      visit(copy, {
        Value(_place, part) {
          delete part.anchor;
        },
      });
      return withCommentsOf(alias, copy);
    },
  });
}

class Merger {
  /** An alias of one of these has changed along with it. */
  readonly #changedAnchors = new Set<string>();

  merge(own: Node, before: Node | undefined, after: Node): Node {
    if (before && contentOf(before) === contentOf(after)) return own;
    if (isAlias(own)) return this.#changedAnchors.has(own.source) ? own : withCommentsOf(own, after);
    if (own.anchor) this.#changedAnchors.add(own.anchor);
    if (isMap(own) && isMap(after) && !(own.has('<<') && losesKeys(before, after))) {
      return this.#mergeMapping(own as Mapping, isMap(before) ? before.items : [], after as Mapping);
    }
    if (isSeq(own) && isSeq(before) && isSeq(after) && own.items.length === before.items.length) {
      return this.#mergeList(own as List, before as List, after as List);
    }
    return Object.assign(withCommentsOf(own, after), { anchor: own.anchor });
  }

  #mergeMapping(own: Mapping, before: readonly Pair[], after: Mapping): Mapping {
    for (const { key } of before) {
      const index = indexOfKey(own.items, key);
      if (index >= 0 && indexOfKey(after.items, key) < 0) removeItem(own, index);
    }
    let place = 0;
    for (const pair of after.items) {
      const index = indexOfKey(own.items, pair.key);
      const was = before[indexOfKey(before, pair.key)]?.value as Node | undefined;
      if (index >= 0) {
        const { value } = own.items[index];
        own.items[index].value = value ? this.merge(value, was, pair.value!) : pair.value;
        place = index + 1;
      } else if (!was || contentOf(was) !== contentOf(pair.value!)) {
        own.items.splice(place++, 0, pair);
        if (isCollection(pair.value) && !pair.value.flow) own.flow = false;
      }
    }
    return own;
  }

  #mergeList(own: List, before: List, after: List): List {
    const [was, now] = [before.items.map(contentOf), after.items.map(contentOf)];
    const kept = new Set(now);
    let next = 0;
    for (const [index, item] of after.items.entries()) {
      const found = was.length === now.length ? next : was.indexOf(now[index], next);
      for (; next < found; next++) removeItem(own, index);
      if (found >= 0 || (next < was.length && !kept.has(was[next]))) {
        own.items[index] = this.merge(own.items[index], before.items[next++], item);
      } else own.items.splice(index, 0, item);
    }
    while (own.items.length > now.length) removeItem(own, now.length);
    return own;
  }
}

function contentOf(node: Node): string {
  return JSON.stringify(node);
}

function indexOfKey(pairs: readonly Pair[], key: unknown): number {
  return pairs.findIndex((pair) => isScalar(pair.key) && foldKey(String(pair.key)) === foldKey(String(key)));
}

/** A key that comes in through `<<` cannot be taken out. */
function losesKeys(before: Node | undefined, after: YAMLMap): boolean {
  return isMap(before) && before.items.some(({ key }) => indexOfKey(after.items, key) < 0);
}

function withCommentsOf({ comment, commentBefore, spaceBefore }: Node, node: Node): Node {
  return Object.assign(node, { comment, commentBefore, spaceBefore });
}

/** A comment above an item often heads those that follow too, so it stays. */
function removeItem(collection: Mapping | List, index: number): void {
  const headAt = (place: number) => (isMap(collection) ? collection.items[place]?.key : collection.items[place]);
  const { commentBefore, spaceBefore } = headAt(index);
  collection.items.splice(index, 1);
  const heir = headAt(index) as Node | undefined;
  const joined = (rest?: string | null) => [commentBefore, rest].filter(Boolean).join('\n') || undefined;
  if (heir)
    Object.assign(heir, { commentBefore: joined(heir.commentBefore), spaceBefore: heir.spaceBefore || spaceBefore });
  else collection.comment = joined(collection.comment);
}
