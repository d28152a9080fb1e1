name: Acerto dos lotes de café
language: pt
trigger: O acerto é feito nos dias 5 e 20 de cada mês, às duas da tarde.
reads: Preciso da relação de lotes a acertar, da ficha de cada lote, do cadastro do cooperado e do laudo final de classificação, não o preliminar. Se o laudo indicar umidade acima de doze e meio por cento, só pago com autorização do classificador. Também consulto o caderno do balanceiro, que é de papel.
steps: Tiro a relação e trato um lote de cada vez. Abro a ficha, confiro o cadastro e leio o laudo. Então pago o produtor, por Pix ou por TED conforme ele prefira, e as regras valem para os dois; acima de vinte mil reais quem libera é o gerente. Depois dou baixa no lote e envio o demonstrativo. Terminados todos, publico o resumo no mural da diretoria.
exceptions: Quando o laudo ainda não saiu, aquele lote fica para a próxima e sigo com os outros. Se o banco recusar a conta, peço os dados certos ao produtor e aguardo. Aparecendo penhora judicial, seja em que etapa for, entrego o caso ao jurídico.
approvals: Se os pagamentos do dia, somando Pix e TED, passarem de cem mil reais, cada um dali em diante depende do presidente. Aliás, falei vinte mil para o gerente, mas o conselho baixou para quinze mil.
closing: Acabou quando todo lote está pago ou adiado e o resumo foi publicado.
never: Nunca pagar mais do que o valor que está na ficha, nem pagar o mesmo lote duas vezes. Cooperado suspenso não recebe. Nunca dar baixa antes de o pagamento ter saído. Não se dá palpite sobre o preço futuro do café. E faltou dizer que, se o produtor não tiver e-mail, eu pulo o demonstrativo e continuo.
