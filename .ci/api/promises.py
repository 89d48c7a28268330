"""Turns rustdoc's JSON into one line for each thing that a user's code may rely on.

Items go by their public names, so moving one between private modules changes no line. A type that
users can match or build exhaustively lists all its members on its own line, so a new member breaks it.
Hidden items are not in the JSON. A construct that is not handled here raises an error.
"""

# Users cannot name these on stable Rust.
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"}
PRIVATE = "(private)"


def tagged(value):
    """The tag and contents of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def listed(before, items, after):
    items = list(items)
    return before + ", ".join(items) + after if items else ""


class Crate:
    def __init__(self, doc):
        self.items = {int(id): item for id, item in doc["index"].items()}
        self.paths = {int(id): path for id, path in doc["paths"].items()}
        self.exports = dict(self.exported(doc["root"], ""))
        self.names = {id: name for name, id in reversed(self.exports.items())}
        # What `Self` stands for.
        self.owner = None

    def exported(self, module, prefix):
        for id in self.items[module]["inner"]["module"]["items"]:
            use = self.items[id]["inner"].get("use")
            name, id = (use["name"], use["id"]) if use else (self.items[id]["name"], id)
            if use and use["is_glob"]:
                yield from self.exported(id, prefix)
                continue
            yield prefix + name, id
            if self.is_ours(id) and "module" in self.items[id]["inner"]:
                yield from self.exported(id, f"{prefix}{name}::")

    def is_ours(self, id):
        return id in self.items and self.items[id]["crate_id"] == 0

    def promises(self):
        for name, id in self.exports.items():
            self.owner = name
            yield from self.item(name, self.items[id]) if self.is_ours(id) else [f"{name}: re-export"]

    def item(self, name, item):
        kind, inner = tagged(item["inner"])
        if kind == "function":
            yield f"{name}: {self.function(inner)}"
        elif kind == "constant":
            yield f"{name}: const {self.type(inner['type'])} = {inner['const']['value'] or '_'}"
        elif kind == "assoc_const":
            yield f"{name}: const {self.type(inner['type'])}"
        elif kind in ("type_alias", "assoc_type"):
            yield f"{name}: type{self.generics(inner['generics'])} = {self.type(inner['type'])}"
        elif kind == "module":
            yield f"{name}: mod"
        elif kind == "trait":
            yield from self.trait(name, inner)
        elif kind == "enum":
            yield from self.enum(name, item, inner)
        elif kind == "struct":
            yield from self.fields(name, "struct" + self.generics(inner["generics"]), item, inner["kind"])
        else:
            raise NotImplementedError(f"{name} is a {kind}")
        if kind in ("enum", "struct"):
            yield from (f"{name}: repr {attr['repr']['kind']}" for attr in item["attrs"] if tagged(attr)[0] == "repr")
            for id in inner["impls"]:
                yield from self.impl(name, self.items[id]["inner"]["impl"])

    def trait(self, name, trait):
        members = [self.items[id] for id in trait["items"]]
        bounds = [self.bound(bound) for bound in trait["bounds"]]
        yield f"{name}: trait{self.generics(trait['generics'])}"
        yield from (f"{name}: requires {bound}" for bound in bounds if bound != PRIVATE)
        if trait["is_dyn_compatible"]:
            yield f"{name}: usable as dyn"
        # Unless a private supertrait seals it, users implement it, and anything more to write breaks them.
        if PRIVATE not in bounds:
            required = [each["name"] for each in members if not tagged(each["inner"])[1].get("has_body")]
            yield f"{name}: implemented with only {sorted(bounds + required)}"
        for member in members:
            yield from self.item(f"{name}::{member['name']}", member)

    def enum(self, name, item, enum):
        variants = [self.items[id] for id in enum["variants"]]
        yield f"{name}: enum{self.generics(enum['generics'])}"
        if "non_exhaustive" not in item["attrs"] and not enum["has_stripped_variants"]:
            yield f"{name}: exactly {listed('{', (variant['name'] for variant in variants), '}')}"
        castable = all(variant["inner"]["variant"]["kind"] == "plain" for variant in variants)
        value = -1
        for variant in variants:
            inner, path = variant["inner"]["variant"], f"{name}::{variant['name']}"
            value = int(inner["discriminant"]["value"]) if inner["discriminant"] else value + 1
            yield from self.fields(path, f"variant = {value}" if castable else "variant", variant, inner["kind"])

    def fields(self, name, what, item, kind):
        shape, inner = tagged(kind)
        ids = inner["fields"] if isinstance(inner, dict) else inner or []
        has_private = inner["has_stripped_fields"] if isinstance(inner, dict) else None in ids
        fields = [self.items[id] for id in ids if id is not None]
        yield f"{name}: {what}"
        if "non_exhaustive" not in item["attrs"] and not has_private:
            members = listed("{", sorted(field["name"] for field in fields), "}")
            yield f"{name}: exactly {members or ('unit' if inner is None else shape)}"
        yield from (f"{name}.{field['name']}: {self.type(field['inner']['struct_field'])}" for field in fields)

    def impl(self, name, impl):
        members = [self.items[id] for id in impl["items"]]
        if not impl["trait"]:
            for member in members:
                yield from self.item(f"{name}::{member['name']}", member)
            return
        trait = self.path(impl["trait"])
        if impl["blanket_impl"] or impl["is_negative"] or trait in UNSTABLE_TRAITS or PRIVATE in trait:
            return
        head = f"{name}: impl{self.generics(impl['generics'])} {trait} for {self.type(impl['for'])}"
        yield head
        for member in members:
            if "assoc_type" in member["inner"]:
                yield from self.item(f"{head}, {member['name']}", member)

    def function(self, function):
        marks = "".join(f"{mark} " for mark in ("const", "async", "unsafe") if function["header"][f"is_{mark}"])
        inputs = (("self: " if name == "self" else "") + self.type(type) for name, type in function["sig"]["inputs"])
        output = self.type(function["sig"]["output"])
        return f"{marks}fn{self.generics(function['generics'])}({', '.join(inputs)}) -> {output}"

    def generics(self, generics):
        parts = []
        for param in generics["params"]:
            kind, inner = tagged(param["kind"])
            if kind != "type":
                parts.append(param["name"])
            elif not inner["is_synthetic"]:
                default = f" = {self.type(inner['default'])}" if inner["default"] else ""
                parts.append(param["name"] + (inner["bounds"] and ": " + self.bounds(inner["bounds"]) or "") + default)
        for predicate in generics["where_predicates"]:
            bound = predicate["bound_predicate"]
            parts.append(f"where {self.type(bound['type'])}: {self.bounds(bound['bounds'])}")
        return listed("<", parts, ">")

    def bounds(self, bounds):
        return " + ".join(sorted(map(self.bound, bounds)))

    def bound(self, bound):
        kind, inner = tagged(bound)
        if kind == "trait_bound":
            return ("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"])
        return inner if kind == "outlives" else f"use<{', '.join(tagged(each)[1] for each in inner)}>"

    def path(self, path):
        id = path["id"]
        if self.is_ours(id) or id not in self.paths or self.paths[id]["crate_id"] == 0:
            name = self.names.get(id, PRIVATE)
        else:
            # Other crates' private modules move between their releases, so those are left out.
            crate, *_, name = self.paths[id]["path"]
            name = name if crate in ("core", "alloc", "std") else f"{crate}::{name}"
        if not path["args"]:
            return name
        kind, inner = tagged(path["args"])
        if kind == "parenthesized":
            return f"{name}({', '.join(map(self.type, inner['inputs']))}) -> {self.type(inner['output'])}"
        args = [value if kind == "lifetime" else self.type(value) for kind, value in map(tagged, inner["args"])]
        args += [f"{each['name']} = {self.type(each['binding']['equality']['type'])}" for each in inner["constraints"]]
        return name + listed("<", args, ">")

    def type(self, type):
        kind, inner = tagged(type or {"tuple": []})
        match kind:
            case "primitive" | "generic":
                return self.owner if inner == "Self" else inner
            case "resolved_path":
                return self.path(inner)
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
                return f"&{lifetime}{'mut ' if inner['is_mutable'] else ''}{self.type(inner['type'])}"
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                return "dyn " + " + ".join(self.path(each["trait"]) for each in inner["traits"])
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
        raise NotImplementedError(f"a type of the kind {kind}")
