use serde_json::json;

use super::*;
use crate::document::filters;

const PARTS: [(&str, &str); 2] = [
    ("base.md", "a {% block b -%} base {%- endblock %} z{"),
    ("parts.md", "{% component c(n, if=0, ...rest) -%} [{{ n }}{{ body | default(value='') }}] {%- endcomponent c %}"),
];

fn render(template: &str, has_own: bool) -> Result<String, TemplateError> {
    let context = json!({ "n": 3, "for": "F", "s": "a*b", "m": { "k": [{ "v": 1 }, { "v": 2 }] }, "l": [3, 1, 2] });
    let sources = [&PARTS[..], &[("page.md", template)]].concat();
    Engine::load(filters::engine(), &sources, has_own, PAGE_ALLOWANCE)?
        .render("page.md", &Context::from_serialize(&context).unwrap())
}

#[test]
fn the_meter_changes_nothing_that_a_template_yields() {
    for template in [
        "{{ -n ** 2 }} {{ -l[0] | abs }} {{ n*2~s~for }} {{ 1.5 + n if not n in l else 2 }} {{n-1-}} {{ n not in l }}",
        "{{ m.k[-1].v }} {{ l[l[1]] }} {{ l[:2] }} {{ l[::-1][0] }} {{ s[1:] }} {{ m['k'][0]['v'] }} {{ (l | sort)[0] }}",
        "{{ no?.x?[0] | default(value=n) }} {{ no is defined }} {{ n is not divisible_by(divisor=n) }} {{ no or s }}",
        "{{ [x * n for x in l if x > 1] }} {{ [[y for y in l] for k, x in m] }} {{ [1 if x else 2 for x in [0, n]] }}",
        "{{ [...l, n] }} {{ {'a': n, ...m} | keys | sort }} {{ range(end=n) | join(sep=s) }} {{ l | reverse() }}",
        "{{ <c n /> }} {{ <c if={n} n={l[0] + n} /> ~ s }} {{ <c n='}}' {...m} /> }} {% <c n={n}> %}{{ s }}{% </c> %}",
        "{% for x in l -%} {{ loop.index }} {% if x == 1 %}{% continue %}{% endif %} {%- else %} no {% endfor %}",
        "{% for k, v in m %}{% set_global t = k | upper %}{% endfor %}{{ t }}{% for x in [] %}{% endfor %}",
        "{% set t | upper | trim %} {{ s }} {% endset %}{{ t }}{% filter replace(from='a', to=s) | title %}a{% endfilter %}",
        "{% if no or m and not l %}a{% elif n < 4 and l %}b{% endif %} {{ s | safe }} {{ '\\'{{ s }}' ~ `|` }}",
        "{# {{ s }} #} {% raw %}{{ s }} {% for %}{%- endraw %} {{ __tera_context | length }} é",
        "{% extends 'base.md' %}\n{% block b %} {{ super() }} {{ super() | upper }} {% endblock b %}",
        "{% for x in l %}{% include 'base.md' %}{% endfor %}",
    ] {
        assert_eq!(render(template, true).unwrap(), render(template, false).unwrap(), "{template}");
    }
}

#[test]
fn the_meter_changes_no_message() {
    for template in ["{{ n }}\n{{ m.kk }}", "{{ n ~ s }} {{ s | plural }}", "{{ l[0] + s }}", "{{ n | __spend }}"] {
        assert_eq!(render(template, true).unwrap_err(), render(template, false).unwrap_err());
    }
}

#[test]
fn every_way_to_multiply_is_stopped_at_its_line() {
    let often = |body: &str| format!("{{% for i in range(end=99999) %}}{body}{{% endfor %}}");
    let (long, grow) = ("x".repeat(9000), format!("| replace(from='', to='{}')", "a\\n".repeat(25)));
    let big = format!("{{% set b = s {} %}}", grow.repeat(3));
    let calls = "{% if d %}{% set t = [<r d={d - 1} /> for i in [1, 1, 1, 1]] %}{% endif %}";
    for template in [
        often("{% set_global s = s ~ s %}"),
        often("{% set_global s %}{{ s }}{{ s }}{% endset %}"),
        often("{% set_global for = for ~ for %}"),
        often("{% set_global l = [...l, ...l] %}"),
        often("{% set_global l = [l, l] %}"),
        often("{% set_global m = {'m': m} %}"),
        often("{% set_global c = __tera_context %}"),
        often("{% set_global s = <c n={s} /> ~ <c n={s} /> %}"),
        often(&often("")),
        format!("{{% set t %}}{}{{% endset %}}", often(&long)),
        format!("{{{{ s {} }}}}", grow.repeat(9)),
        format!("{{% filter trim {} %}}a{{% endfilter %}}", grow.repeat(9)),
        format!("{{{{ range(end=99999) | join(sep='{long}') }}}}"),
        format!("{{{{ ['{long}' ~ 1 for i in range(end=99999)] }}}}"),
        format!("{{{{ [1 for i in range(end=99999) if '{long}' ~ 1 == 0] }}}}"),
        format!("{big}{{{{ b | indent(width=1000, blank=true) }}}}"),
        format!("{big}{}", often("{% if b[::-1][0] %}{% endif %}")),
        format!("{{% component r(d) %}}{calls}{{% endcomponent %}}{{{{ <r d={{19}} /> }}}}"),
        "{{ range(end=99999) | unique | length }}".to_owned(),
    ] {
        let error = render(&format!("\n{template}"), true).unwrap_err();
        assert!(error.message.contains("limit of") && error.line.is_some(), "{error} in {template:.200}");
        assert!(error.template == "parts.md" || error.line == Some(2), "{error}");
    }
}

#[test]
fn chains_have_a_length() {
    let elifs = format!("{{% if 0 %}}{}{{% endif %}}", "{% elif 0 %}".repeat(100_000));
    assert!(render(&elifs, true).unwrap_err().message.contains("at most 200"));
    assert!(render(&format!("{{{{ l{} }}}}", "[:]".repeat(9)), true).unwrap_err().message.contains("at most 8"));

    let links: Vec<_> = (0..40).map(|n| (format!("{n}.md"), format!("{{% include '{}.md' %}}", n + 1))).collect();
    let sources: Vec<_> = links.iter().map(|(name, text)| (&**name, &**text)).chain([("40.md", "end")]).collect();
    let engine = Engine::load(filters::engine(), &sources, true, PAGE_ALLOWANCE).unwrap();
    assert_eq!(engine.render("9.md", &Context::new()).unwrap(), "end");
    assert!(engine.render("8.md", &Context::new()).unwrap_err().message.contains("limit of 32 includes"));
}

#[test]
fn pages_that_each_pass_have_a_limit_together() {
    let busy = format!("{{% for i in range(end=1000) %}}{{# {} #}}{{% endfor %}}", "x".repeat(22_000));
    let engine = Engine::load(filters::engine(), &[("page.md", &busy)], true, PAGE_ALLOWANCE).unwrap();
    // Each is 20 million steps over its allowance, and 256 million are to spare.
    assert!((0..12).all(|_| engine.render("page.md", &Context::new()).is_ok()));
    assert!(engine.render("page.md", &Context::new()).unwrap_err().message.contains("256 million steps in all"));

    let engine = Engine::load(filters::engine(), &[], true, PAGE_ALLOWANCE).unwrap();
    assert!((0..64).all(|_| engine.count_size(PAGE_ALLOWANCE + (1 << 20)).is_ok()));
    assert!(engine.count_size(PAGE_ALLOWANCE + 1).unwrap_err().message.contains("64 MB in all"));
}
