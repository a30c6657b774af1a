within Earthrise.Internal;
impure function unlessNegative "Says a number. A negative one says nothing"
  input Glue.Handle handle;
  input String word;
  input Real value;
algorithm
  if value >= 0 then
    Glue.numbers(handle, word, {value});
  end if;
end unlessNegative;
