/* REMARK: a decimal counter
   with a parity bit. */
module zz_counter (
    input wire zz_clock,
    input wire zz_reset,
    output reg [3:0] zz_count,
    output wire zz_odd
);
  function zz_parity(input [3:0] zz_bits);
    integer zz_i;
    begin
      zz_parity = 1'b0;
      for (zz_i = 0; zz_i < 4; zz_i = zz_i + 1)
        zz_parity = zz_parity ^ zz_bits[zz_i];
    end
  endfunction

  assign zz_odd = zz_parity(zz_count);

  // REMARK: the reset is synchronous
  always @(posedge zz_clock) begin
    if (zz_reset || zz_count == 4'd9) begin
      zz_count <= 4'd0;  // REMARK: wrap around
      $display("Back to the start");
    end else begin
      zz_count <= zz_count + 4'd1;
    end
  end
endmodule
