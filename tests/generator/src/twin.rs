//! One dialect, written both ways.

pub mod from_spec {
    use terrace::{Ir, Op, Pass, Result};

    terrace::include_spec!("Twin");

    impl Pass for Shuffle {
        fn run(&self, _: Op, _: &mut Ir) -> Result<()> {
            Ok(())
        }
    }
}

pub mod from_rust {
    use terrace::{
        Attr, AttrSite, Dialect, Enum, Ir, Name, Op, Pass, Region, Result, Statistic, Type, Value, VerifyAttrs,
    };

    /// Both ways.
    #[derive(Clone, Copy, Dialect)]
    #[terrace(name = "twin_rust", verify_attrs)]
    pub struct TwinDialect;

    impl VerifyAttrs for TwinDialect {
        fn verify_attr(ir: &Ir, op: Op, site: AttrSite, name: Name, value: Attr) -> Result<()> {
            Err(op.error(ir, format_args!("has {name} = {value} at {site:?}")))
        }
    }

    /// How to sort.
    #[derive(Clone, Copy, Debug, PartialEq, Enum)]
    pub enum Order {
        Rising,
        #[terrace(name = "down")]
        Falling = 4,
    }

    /// A list.
    #[derive(Type)]
    #[terrace(name = "twin_rust.list")]
    struct List {
        #[terrace(is(AnyInteger))]
        element: Type,
        #[terrace(default = "8")]
        capacity: u32,
    }

    /// A range.
    #[derive(Attr)]
    #[terrace(name = "twin_rust.range", format = "`<` $low (`to` $high^)? `>`")]
    struct Range {
        low: i64,
        high: Option<i64>,
    }

    #[derive(Op)]
    #[terrace(name = "twin_rust.sort", traits(AllTypesMatch<["list", "sorted"]>))]
    #[terrace(format = "$order $list (`limit` $limit^)? (`by` $key^)? attr-dict `:` type($list)")]
    struct Sort {
        #[terrace(is(ListType), effects(MemRead))]
        list: Value,
        #[terrace(is(Index))]
        limit: Option<Value>,
        #[terrace(default = "Rising")]
        order: Order,
        range: Option<RangeAttr>,
        #[terrace(result, is(ListType))]
        sorted: Type,
        key: Region,
    }

    /// Shuffles.
    #[derive(Pass)]
    #[terrace(name = "twin_rust-shuffle", on = "builtin.module")]
    pub struct Shuffle {
        /// Where to start.
        #[terrace(default = "3")]
        pub random_seed: u64,
        /// Ops moved.
        pub moves: Statistic,
    }

    impl Pass for Shuffle {
        fn run(&self, _: Op, _: &mut Ir) -> Result<()> {
            Ok(())
        }
    }
}
