within Earthrise.Internal;
impure function unlessZeros "Says numbers, unless all are 0"
  input Glue.Handle handle;
  input String word;
  input Real values[:];
algorithm
  if values*values > 0 then
    Glue.numbers(handle, word, values);
  end if;
end unlessZeros;
