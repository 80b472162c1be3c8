program ZzFractions;

{ REMARK: reduces fractions
  to their lowest terms. }
var
  zzTop, zzBottom, zzCommon: Integer;

function ZzDivisor(zzFirst, zzSecond: Integer): Integer;
var
  zzRest: Integer;
begin
  while zzSecond <> 0 do
  begin
    zzRest := zzFirst mod zzSecond; // REMARK: Euclid's step
    zzFirst := zzSecond;
    zzSecond := zzRest;
  end;
  ZzDivisor := zzFirst;
end;

begin
  ReadLn(zzTop, zzBottom);
  (* REMARK: never divide by zero *)
  if zzBottom = 0 then
    WriteLn('Not a fraction')
  else
  begin
    zzCommon := ZzDivisor(zzTop, zzBottom);
    WriteLn(zzTop div zzCommon, '/', zzBottom div zzCommon);
  end;
end.
